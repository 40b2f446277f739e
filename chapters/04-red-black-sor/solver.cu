#include "common/cuda/helpers.cuh"
#include "kernels.cuh"

// Every row starts on a multiple of 128 bytes, as the allocation itself does.
static Grid grid_of(const Problem *problem) {
    const Grid grid = {(int)problem->nx, (int)problem->ny, pitch_for(problem->nx, sizeof(real))};
    return grid;
}

// The six arrays lie end to end in one allocation, which starts at aW.
static Coefficients upload_coefficients(const Problem *problem, Grid grid) {
    const size_t n = grid.ny * grid.pitch;
    real *all = device_zeros(COEFFICIENTS * n);
    Field field = field_create(problem->nx, problem->ny);
    for (int which = 0; which < COEFFICIENTS; which++) {
        assemble_coefficient(problem, which, field);
        upload_rows(all + which * n, grid.pitch, field);
    }
    field_free(&field);
    const Coefficients c = {all, all + n, all + 2 * n, all + 3 * n, all + 4 * n, all + 5 * n};
    return c;
}

extern "C" Result solve_masked(const Problem *problem, const Settings *settings, State *state) {
    const Grid grid = grid_of(problem);
    const dim3 block = block_of(settings), blocks = grid_for(grid.nx, grid.ny, block, MAX_GRID_Y);
    const Coefficients c = upload_coefficients(problem, grid);
    Field before = field_create(problem->nx, problem->ny);
    real *T = device_zeros(grid.ny * grid.pitch);
    upload_rows(T, grid.pitch, state->T);

    Result result = {};
    double measure = NOT_MEASURED;
    const DeviceTimer timer = device_timer_start();
    do {
        for (int colour = RED; colour <= BLACK; colour++) {
            relax_colour<<<blocks, block>>>(T, c, grid, colour, settings->omega);
            CHECK_LAUNCH();
        }
        if (settings->testing) {
            field_swap(&before, &state->T);
            download_rows(state->T, T, grid.pitch);
            measure = sqrt(field_squared_distance(before, state->T) / problem->unknowns);
        }
    } while (keep_going(&result, settings, 1, measure));
    result.seconds = device_timer_stop(timer);

    download_rows(state->T, T, grid.pitch);
    device_free(T);
    device_free((void *)c.aW);
    field_free(&before);
    return result;
}
