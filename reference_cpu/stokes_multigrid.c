// V and F cycles for Stokes flow. The measure is the 2-norm of all three residuals, with the
// momentum equations divided by the viscosity, relative to that of still fluid.
#include <math.h>

#include "common/harness/base/fail.h"
#include "common/harness/base/timer.h"
#include "reference_cpu/cycles.h"
#include "reference_cpu/reference.h"
#include "reference_cpu/stokes.h"

static void cycle(bool f_shaped, const Stokes *s, const Settings *settings) {
    if (s->p.nx == 2) {
        solve_two_by_two(s);
        return;
    }
    for (long sweep = 0; sweep < settings->pre_sweeps; sweep++)
        sweep_distributive(s);

    State r = stokes_residuals(s), task = restrict_flow(&r, s->open);
    state_free(&r);
    State error = stokes_zeros(task.p.nx, task.p.ny);
    const Stokes coarse = {error.u, error.v,       error.p,     task.u,         task.v,
                           task.p,  .h = 2 * s->h, .mu = s->mu, .open = s->open};
    cycle(f_shaped, &coarse, settings);
    if (f_shaped)
        cycle(false, &coarse, settings);
    prolong_flow(s, &coarse);
    state_free(&task);
    state_free(&error);

    for (long sweep = 0; sweep < settings->post_sweeps; sweep++)
        sweep_distributive(s);
}

static double residual_norm(const Problem *problem, const State *state) {
    const Stokes s = stokes_of(problem, state);
    State r = stokes_residuals(&s);
    const double momentum = field_sum_of_squares(r.u) + field_sum_of_squares(r.v);
    const double norm = sqrt(momentum / (s.mu * s.mu) + field_sum_of_squares(r.p));
    state_free(&r);
    return norm;
}

static double norm_when_still(const Problem *problem) {
    State still = flow_start(problem);
    const double norm = residual_norm(problem, &still);
    state_free(&still);
    return norm > 0 ? norm : 1;
}

static Result solve(bool f_shaped, const Problem *problem, const Settings *settings, State *state) {
    const Stokes s = stokes_of(problem, state);
    const double still = norm_when_still(problem), start = host_seconds();
    Result result = {0};
    do
        cycle(f_shaped, &s, settings);
    while (keep_going(&result, settings, 1, residual_norm(problem, state) / still));
    result.seconds = host_seconds() - start;
    return result;
}

static Result solve_v(const Problem *problem, const Settings *settings, State *state) {
    return solve(false, problem, settings, state);
}

static Result solve_f(const Problem *problem, const Settings *settings, State *state) {
    return solve(true, problem, settings, state);
}

static void set_defaults(const Problem *problem, Settings *settings) {
    (void)problem;
    cycle_defaults(settings, 2, 2, 1, 1e-8);
}

// What rounding leaves of the measure, given the root of the sum of the values' squares.
static double floor_for(const Problem *problem, double norm) {
    return 8 * REAL_EPSILON * norm / (problem->dx * problem->dx) / norm_when_still(problem);
}

static void complete_settings(const Problem *problem, Settings *settings) {
    cycle_stall_rule(settings,
                     floor_for(problem, problem->magnitude * sqrt((double)problem->unknowns)));
}

static double rounding_floor(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings;
    double sum = 0;
    for (int f = 0; f < state->count; f++)
        sum += field_sum_of_squares(state->fields[f]) / (problem->units[f] * problem->units[f]);
    return floor_for(problem, sqrt(sum));
}

static double remeasure(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings;
    return residual_norm(problem, state) / norm_when_still(problem);
}

static const char *measure_name(const Problem *problem) {
    (void)problem;
    return "relative residual";
}

static size_t power_below(size_t side) {
    size_t power = 2;
    while (2 * power <= side)
        power *= 2;
    return power;
}

static const char *refusal(Size size) {
    const size_t below = power_below(size.nx > size.ny ? size.nx : size.ny);
    if (size.nx == below && size.ny == below)
        return NULL;
    return formatted("it halves the grid down to 2x2, so it needs a square whose side is a power "
                     "of two; the nearest sizes are %zu and %zu",
                     below, 2 * below);
}

static const SizeRule powers_of_two = {refusal, power_below};

#define STOKES_CYCLE(title, solver)                                                                \
    {.name = (title),                                                                              \
     .iteration_name = "cycle",                                                                    \
     .reference = (solver),                                                                        \
     .set_defaults = set_defaults,                                                                 \
     .complete_settings = complete_settings,                                                       \
     .measure_name = measure_name,                                                                 \
     .remeasure = remeasure,                                                                       \
     .growth = 1,                                                                                  \
     .rounding_floor = rounding_floor,                                                             \
     .roundings = cycle_roundings,                                                                 \
     .converges_fast = true,                                                                       \
     .sizes = &powers_of_two}

const Method stokes_v_cycle = STOKES_CYCLE("Stokes V cycles", solve_v);
const Method stokes_f_cycle = STOKES_CYCLE("Stokes F cycles", solve_f);
