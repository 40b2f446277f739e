#include "common/cuda/helpers.cuh"
#include "kernels.cuh"

typedef void Sweep(real *next, const real *T, Grid grid);

// The kernel gets threads_x by threads_y threads, or as many in y as a launch can have.
static Result solve(Sweep *sweep, size_t threads_x, size_t threads_y, const Problem *problem,
                    const Settings *settings, State *state) {
    const dim3 block = block_of(settings);
    const dim3 blocks = grid_for(threads_x, threads_y, block, MAX_GRID_Y);
    Field before = field_create(problem->nx, problem->ny);
    DeviceField T = pitched_copy_of(state->T), next = pitched_copy_of(state->T);

    Result result = {};
    double measure = NOT_MEASURED;
    const DeviceTimer timer = device_timer_start();
    do {
        sweep<<<blocks, block>>>(next.values, T.values, T.grid);
        CHECK_LAUNCH();
        swap_pointers(&T.values, &next.values);
        if (settings->testing) {
            field_swap(&before, &state->T);
            download_field(state->T, T);
            measure = field_largest_difference(before, state->T);
        }
    } while (keep_going(&result, settings, 1, measure));
    result.seconds = device_timer_stop(timer);

    download_field(state->T, T);
    device_free(T.values);
    device_free(next.values);
    field_free(&before);
    return result;
}

extern "C" Result solve_strided(const Problem *problem, const Settings *settings, State *state) {
    return solve(sweep_strided, problem->ny, problem->nx, problem, settings, state);
}

extern "C" Result solve_coalesced(const Problem *problem, const Settings *settings, State *state) {
    return solve(sweep_coalesced, problem->nx, problem->ny, problem, settings, state);
}

extern "C" Result solve_vector(const Problem *problem, const Settings *settings, State *state) {
    return solve(sweep_vector, divide_up(problem->nx, WIDTH), problem->ny - 2, problem, settings,
                 state);
}
