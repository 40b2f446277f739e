// Gauss-Seidel for Poisson's equation: each point in turn is moved so that its residual vanishes,
// or omega times that far.
#include "common/harness/base/cores.h"
#include "common/harness/base/timer.h"
#include "reference_cpu/poisson.h"
#include "reference_cpu/reference.h"
#include "reference_cpu/sweeps.h"

static void relax_point(Field u, Field f, double h2, double omega, size_t j, size_t i) {
    AT(u, j, i) -= (real)(omega * h2 / 4 * residual_at(u, f, h2, j, i));
}

void sweep_lexicographic(Field u, Field f, double h2, double omega) {
    for (size_t j = 1; j < u.ny - 1; j++)
        for (size_t i = 1; i < u.nx - 1; i++)
            relax_point(u, f, h2, omega, j, i);
}

void sweep_red_black(Field u, Field f, double h2, double omega) {
    for (size_t colour = 0; colour < 2; colour++)
        ON_ALL_CORES(field_count(u))
    for (size_t j = 1; j < u.ny - 1; j++)
        for (size_t i = 2 - (j + colour) % 2; i < u.nx - 1; i += 2)
            relax_point(u, f, h2, omega, j, i);
}

static Result solve(const Problem *problem, const Settings *settings, State *state) {
    Result result = {0};
    const double start = host_seconds();
    do
        sweep_red_black(state->u, problem->source, problem->dx * problem->dx, settings->omega);
    while (keep_going(&result, settings, 1, residual_of_state(problem, settings, state)));
    result.seconds = host_seconds() - start;
    return result;
}

static void set_defaults(const Problem *problem, Settings *settings) {
    sweep_defaults(problem, settings);
    settings->tolerance = problem->norm.tolerance;
}

// The measure is a residual, which has no resolution, and creeps down to its floor.
static void complete_settings(const Problem *problem, Settings *settings) {
    sweep_stall_rule(problem, settings);
    settings->patience = settings->long_patience;
    settings->resolution = 0;
}

const Method gauss_seidel = {
    .name = "red-black Gauss-Seidel",
    .iteration_name = "sweep",
    .reference = solve,
    .omega_limit = 2,
    .set_defaults = set_defaults,
    .complete_settings = complete_settings,
    .measure_name = residual_name,
    .remeasure = residual_of_state,
    .growth = 1,
    .rounding_floor = residual_rounding_floor,
    .roundings = sweep_roundings,
    .sizes = &halving_sizes,
};
