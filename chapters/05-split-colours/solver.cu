#include "kernels.cuh"

typedef void Relax(real *T, Coefficients c, Grid grid, int colour, real omega);

// The six arrays lie end to end in one allocation, which starts at aW.
static Coefficients upload_coefficients(const Problem *problem, Grid grid, bool split_them) {
    const size_t n = slot_count(grid);
    real *all = device_zeros(COEFFICIENTS * n);
    Field whole = field_create(problem->nx, problem->ny), split = split_field_create(grid);
    for (int which = 0; which < COEFFICIENTS; which++) {
        assemble_coefficient(problem, which, whole);
        if (split_them) {
            split_colours(split, whole);
            upload_rows(all + which * n, grid.pitch, split);
        } else {
            upload_rows(all + which * n, 2 * grid.pitch, whole);
        }
    }
    field_free(&whole);
    field_free(&split);
    const Coefficients c = {all, all + n, all + 2 * n, all + 3 * n, all + 4 * n, all + 5 * n};
    return c;
}

static Result solve(Relax *relax, bool split_coefficients, const Problem *problem,
                    const Settings *settings, State *state) {
    const Grid grid = grid_of(problem);
    const dim3 block = block_of(settings), blocks = grid_for(grid.half, grid.ny, block, MAX_GRID_Y);
    const Coefficients c = upload_coefficients(problem, grid, split_coefficients);
    Field split = split_field_create(grid), before = split_field_create(grid);
    real *T = device_zeros(slot_count(grid));
    split_colours(split, state->T);
    upload_rows(T, grid.pitch, split);

    Result result = {};
    double measure = NOT_MEASURED;
    const DeviceTimer timer = device_timer_start();
    do {
        for (int colour = RED; colour <= BLACK; colour++) {
            relax<<<blocks, block>>>(T, c, grid, colour, settings->omega);
            CHECK_LAUNCH();
        }
        if (settings->testing) { // a sum does not care about the order of the cells
            field_swap(&before, &split);
            download_rows(split, T, grid.pitch);
            measure = sqrt(field_squared_distance(before, split) / problem->unknowns);
        }
    } while (keep_going(&result, settings, 1, measure));
    result.seconds = device_timer_stop(timer);

    download_rows(split, T, grid.pitch);
    merge_colours(state->T, split);
    device_free(T);
    device_free((void *)c.aW);
    field_free(&split);
    field_free(&before);
    return result;
}

extern "C" Result solve_split_field(const Problem *problem, const Settings *settings,
                                    State *state) {
    return solve(relax_split_field, false, problem, settings, state);
}

extern "C" Result solve_split_all(const Problem *problem, const Settings *settings, State *state) {
    return solve(relax_colour, true, problem, settings, state);
}
