#include "plate.cuh"

// With few blocks in y, each thread relaxes many rows for the price of one tree.
enum { MOST_BLOCKS_Y = 256 };

extern "C" Result solve_host_sum(const Problem *problem, const Settings *settings, State *state) {
    const Plate p = upload_plate(problem, state->T);
    const dim3 block = block_of(settings);
    const dim3 blocks = grid_for(p.grid.half, p.grid.ny, block, MAX_GRID_Y);
    real *squares = device_zeros(slot_count(p.grid));
    Field host_squares = split_field_create(p.grid);

    Result result = {};
    double sum = 0;
    const DeviceTimer timer = device_timer_start();
    do {
        for (int colour = RED; colour <= BLACK; colour++) {
            relax_and_store<<<blocks, block>>>(p.T, p.c, p.grid, colour, settings->omega, squares);
            CHECK_LAUNCH();
        }
        download_rows(host_squares, squares, p.grid.pitch);
        sum = field_sum(host_squares);
    } while (keep_going(&result, settings, 1, sqrt(sum / problem->unknowns)));
    result.seconds = device_timer_stop(timer);

    field_free(&host_squares);
    device_free(squares);
    download_and_free(state->T, p);
    return result;
}

extern "C" Result solve_tree(const Problem *problem, const Settings *settings, State *state) {
    const Plate p = upload_plate(problem, state->T);
    const dim3 block = block_of(settings);
    const dim3 blocks = grid_for(p.grid.half, p.grid.ny, block, MOST_BLOCKS_Y);
    const size_t per_colour = (size_t)blocks.x * blocks.y, count = 2 * per_colour;
    double *sums = (double *)device_allocate(count * sizeof(double));
    double *host_sums = (double *)allocate(count, sizeof(double));

    Result result = {};
    double sum = 0;
    const DeviceTimer timer = device_timer_start();
    do {
        for (int colour = RED; colour <= BLACK; colour++) {
            relax_and_sum<<<blocks, block>>>(p.T, p.c, p.grid, colour, settings->omega,
                                             sums + colour * per_colour);
            CHECK_LAUNCH();
        }
        copy_to_host(host_sums, sums, count * sizeof(double));
        sum = 0;
        for (size_t b = 0; b < count; b++)
            sum += host_sums[b];
    } while (keep_going(&result, settings, 1, sqrt(sum / problem->unknowns)));
    result.seconds = device_timer_stop(timer);

    free(host_sums);
    device_free(sums);
    download_and_free(state->T, p);
    return result;
}
