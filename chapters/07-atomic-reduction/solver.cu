#include "plate.cuh"

typedef void Relax(real *T, Coefficients c, Grid grid, int colour, real omega, double *total);

// With few blocks in y, each thread relaxes many rows for the price of one reduction.
enum { MOST_BLOCKS_Y = 256 };

// These eight bytes are all that the host needs from an iteration.
static double rms_update(const double *total, const Problem *problem) {
    double sum = 0;
    copy_to_host(&sum, total, sizeof sum);
    return sqrt(sum / problem->unknowns);
}

static Result solve(Relax *relax, const Problem *problem, const Settings *settings, State *state) {
    const Plate p = upload_plate(problem, state->T);
    const dim3 block = block_of(settings);
    const dim3 blocks = grid_for(p.grid.half, p.grid.ny, block, MOST_BLOCKS_Y);
    double *total = (double *)device_allocate(sizeof(double));

    Result result = {};
    const DeviceTimer timer = device_timer_start();
    do {
        CHECK(cudaMemsetAsync(total, 0, sizeof(double)));
        for (int colour = RED; colour <= BLACK; colour++) {
            relax<<<blocks, block>>>(p.T, p.c, p.grid, colour, settings->omega, total);
            CHECK_LAUNCH();
        }
    } while (keep_going(&result, settings, 1, rms_update(total, problem)));
    result.seconds = device_timer_stop(timer);

    device_free(total);
    download_and_free(state->T, p);
    return result;
}

extern "C" Result solve_atomic(const Problem *problem, const Settings *settings, State *state) {
    return solve(relax_atomic, problem, settings, state);
}

extern "C" Result solve_shuffle(const Problem *problem, const Settings *settings, State *state) {
    return solve(relax_shuffle, problem, settings, state);
}

extern "C" Result solve_two_pass(const Problem *problem, const Settings *settings, State *state) {
    const Plate p = upload_plate(problem, state->T);
    const dim3 block = block_of(settings);
    const dim3 blocks = grid_for(p.grid.half, p.grid.ny, block, MOST_BLOCKS_Y);
    const size_t per_colour = (size_t)blocks.x * blocks.y, count = 2 * per_colour;
    double *sums = (double *)device_allocate(count * sizeof(double));
    double *total = (double *)device_allocate(sizeof(double));

    Result result = {};
    const DeviceTimer timer = device_timer_start();
    do {
        for (int colour = RED; colour <= BLACK; colour++) {
            relax_and_sum<<<blocks, block>>>(p.T, p.c, p.grid, colour, settings->omega,
                                             sums + colour * per_colour);
            CHECK_LAUNCH();
        }
        add_sums<<<1, MAX_BLOCK>>>(total, sums, count);
        CHECK_LAUNCH();
    } while (keep_going(&result, settings, 1, rms_update(total, problem)));
    result.seconds = device_timer_stop(timer);

    device_free(total);
    device_free(sums);
    download_and_free(state->T, p);
    return result;
}
