// Damped Jacobi: every free point moves a fraction omega of the way to its neighbours' mean.
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/timer.h"
#include "reference_cpu/reference.h"
#include "reference_cpu/sweeps.h"

static void sweep(Field next, Field T, const unsigned char *fixed, double omega) {
    ON_ALL_CORES(field_count(T))
    for (size_t j = 0; j < T.ny; j++)
        for (size_t i = 0; i < T.nx; i++)
            if (!fixed[j * T.nx + i])
                AT(next, j, i) =
                    (real)((1 - omega) * AT(T, j, i) + omega * neighbours_mean(T, j, i));
}

static double largest_residual(Field T, const unsigned char *fixed) {
    const RowResults rows = row_results(T.ny);
    ON_ALL_CORES(field_count(T))
    for (size_t j = 0; j < T.ny; j++)
        for (size_t i = 0; i < T.nx; i++)
            if (!fixed[j * T.nx + i])
                rows.of[j] = larger(rows.of[j], fabs(neighbours_mean(T, j, i) - AT(T, j, i)));
    return largest_of_rows(rows);
}

static Result solve(const Problem *problem, const Settings *settings, State *state) {
    unsigned char *fixed = problem_pinned(problem);
    Field next = field_copy(state->T);
    Result result = {0};
    const double start = host_seconds();
    double measure = 0;
    do {
        sweep(next, state->T, fixed, settings->omega);
        measure = problem->stops_on_residual ? largest_residual(next, fixed)
                                             : field_largest_difference(next, state->T);
        field_swap(&next, &state->T);
    } while (keep_going(&result, settings, 1, measure));
    result.seconds = host_seconds() - start;
    field_free(&next);
    free(fixed);
    return result;
}

static void set_defaults(const Problem *problem, Settings *settings) {
    sweep_defaults(problem, settings);
    settings->omega = problem->type->damping > 0 ? problem->type->damping : 1;
}

static const char *measure_name(const Problem *problem) {
    return problem->stops_on_residual ? "largest residual" : "largest update";
}

// The next update would be omega times the residual.
static double remeasure(const Problem *problem, const Settings *settings, const State *state) {
    unsigned char *fixed = problem_pinned(problem);
    const double residual = largest_residual(state->T, fixed);
    free(fixed);
    return problem->stops_on_residual ? residual : settings->omega * residual;
}

const Method damped_jacobi = {
    .name = "damped Jacobi",
    .iteration_name = "sweep",
    .reference = solve,
    .omega_limit = 1,
    .set_defaults = set_defaults,
    .complete_settings = sweep_stall_rule,
    .measure_name = measure_name,
    .remeasure = remeasure,
    .growth = 1,
    .rounding_floor = sweep_rounding_floor,
    .roundings = sweep_roundings,
};
