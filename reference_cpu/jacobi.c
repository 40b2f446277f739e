// Jacobi's method: every interior point becomes the mean of its neighbours, all at once. It has
// four in a plate, and six in a volume.
#include "common/harness/base/cores.h"
#include "common/harness/base/timer.h"
#include "reference_cpu/reference.h"
#include "reference_cpu/sweeps.h"

static void sweep(Field next, Field T) {
    ON_ALL_CORES(field_count(T))
    for (size_t j = 1; j < T.ny - 1; j++)
        for (size_t i = 1; i < T.nx - 1; i++)
            AT(next, j, i) = (real)neighbours_mean(T, j, i);
}

static void sweep_volume(Field next, Field T) {
    const Size size = field_size(T);
    ON_ALL_CORES(field_count(T))
    for (size_t k = 1; k < size.nz - 1; k++)
        for (size_t row = k * size.ny + 1; row < (k + 1) * size.ny - 1; row++)
            for (size_t i = 1; i < size.nx - 1; i++) {
                const double in_z = (double)AT(T, row - size.ny, i) + AT(T, row + size.ny, i);
                AT(next, row, i) = (real)((4 * neighbours_mean(T, row, i) + in_z) / 6);
            }
}

static Result solve(const Problem *problem, const Settings *settings, State *state) {
    (void)problem;
    Field next = field_copy(state->T);
    Result result = {0};
    const double start = host_seconds();
    double measure = 0;
    do {
        (state->T.planes ? sweep_volume : sweep)(next, state->T);
        measure = field_largest_difference(next, state->T);
        field_swap(&next, &state->T);
    } while (keep_going(&result, settings, 1, measure));
    result.seconds = host_seconds() - start;
    field_free(&next);
    return result;
}

static const char *measure_name(const Problem *problem) {
    (void)problem;
    return "largest update";
}

static double remeasure(const Problem *problem, const Settings *settings, const State *state) {
    return problem_largest(problem, next_measure(solve, problem, *settings, state));
}

const Method jacobi = {
    .name = "Jacobi",
    .iteration_name = "sweep",
    .reference = solve,
    .set_defaults = sweep_defaults,
    .complete_settings = sweep_stall_rule,
    .measure_name = measure_name,
    .remeasure = remeasure,
    .growth = 1, // an update is a mean of its neighbours' last ones
    .rounding_floor = sweep_rounding_floor,
    .roundings = sweep_roundings,
};
