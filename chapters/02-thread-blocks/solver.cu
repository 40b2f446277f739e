#include "common/cuda/helpers.cuh"
#include "kernels.cuh"

typedef void Sweep(real *next, const real *T, Plate plate);

// How far the worst free point is from the mean of its neighbours.
static double largest_residual(Field field, const unsigned char *fixed) {
    const real *T = field.values;
    const size_t nx = field.nx, count = field_count(field);
    double largest = 0;
    for (size_t at = 0; at < count; at++)
        if (!fixed[at]) {
            const real mean = (T[at - 1] + T[at + 1] + T[at - nx] + T[at + nx]) / 4;
            largest = larger(largest, fabs(mean - T[at]));
        }
    return largest;
}

static Result solve(Sweep *sweep, unsigned blocks, unsigned threads, const Problem *problem,
                    const Settings *settings, State *state) {
    const size_t count = field_count(state->T), bytes = field_bytes(state->T);
    Field before = field_create(problem->nx, problem->ny);
    unsigned char *host_fixed = problem_pinned(problem);
    unsigned char *fixed = (unsigned char *)device_allocate(count);
    copy_to_device(fixed, host_fixed, count);
    real *T = device_copy_of(state->T), *next = device_copy_of(state->T);
    const Plate plate = {(int)problem->nx, (int)problem->ny, fixed, (real)settings->omega};

    Result result = {};
    double measure = NOT_MEASURED;
    const DeviceTimer timer = device_timer_start();
    do {
        sweep<<<blocks, threads>>>(next, T, plate);
        CHECK_LAUNCH();
        swap_pointers(&T, &next);
        if (settings->testing) {
            field_swap(&before, &state->T);
            copy_to_host(state->T.values, T, bytes);
            measure = problem->stops_on_residual ? largest_residual(state->T, host_fixed)
                                                 : field_largest_difference(before, state->T);
        }
    } while (keep_going(&result, settings, 1, measure));
    result.seconds = device_timer_stop(timer);

    copy_to_host(state->T.values, T, bytes);
    device_free(T);
    device_free(next);
    device_free(fixed);
    free(host_fixed);
    field_free(&before);
    return result;
}

extern "C" Result solve_row_per_block(const Problem *problem, const Settings *settings,
                                      State *state) {
    return solve(sweep_row_per_block, problem->ny, problem->nx, problem, settings, state);
}

extern "C" Result solve_flat(const Problem *problem, const Settings *settings, State *state) {
    const unsigned threads = settings->block.x;
    const unsigned blocks = divide_up(problem->nx * problem->ny, threads);
    return solve(sweep_flat, blocks, threads, problem, settings, state);
}
