// Jacobi's method: every interior point becomes the mean of its four neighbours, all at once.
#include "common/base/cores.h"
#include "common/base/timer.h"
#include "reference_cpu/reference.h"
#include "reference_cpu/sweeps.h"

static void sweep(Field next, Field T) {
    ON_ALL_CORES(field_count(T))
    for (size_t j = 1; j < T.ny - 1; j++)
        for (size_t i = 1; i < T.nx - 1; i++)
            AT(next, j, i) = (real)neighbours_mean(T, j, i);
}

static Result solve(const Problem *problem, const Settings *settings, State *state) {
    (void)problem;
    Field next = field_copy(state->T);
    Result result = {0};
    const double start = host_seconds();
    double measure = 0;
    do {
        sweep(next, state->T);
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
    .growth = 1, // an update is a mean of the four before it
    .rounding_floor = sweep_rounding_floor,
    .roundings = sweep_roundings,
};
