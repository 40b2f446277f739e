// Stokes flow by red-black SOR: an iteration relaxes u, then v, then p. Its measure is the largest
// residual that it meets, each multiplied up to the units of a speed.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/timer.h"
#include "reference_cpu/reference.h"
#include "reference_cpu/stokes.h"
#include "reference_cpu/sweeps.h"

// Returns the largest change of a left ghost. Colours count the left ghosts as column 0.
static double set_ghosts(const Stokes *s, size_t colour) {
    double largest = 0;
    for (size_t j = 0; s->ghosts.values && j < s->p.ny; j++) {
        if (j % 2 == colour) {
            largest = larger(largest, fabs(ghost_wanted(s, j, 0) - AT(s->ghosts, j, 0)));
            AT(s->ghosts, j, 0) = (real)ghost_wanted(s, j, 0);
        }
        if ((j + s->p.nx + 1) % 2 == colour)
            AT(s->ghosts, j, 1) = (real)ghost_wanted(s, j, 1);
    }
    return largest;
}

static double sweep_pressure(const Stokes *s, double step) {
    double largest = 0;
    for (size_t colour = 0; colour < 2; colour++) {
        const RowResults rows = row_results(s->p.ny);
        ON_ALL_CORES(field_count(s->p))
        for (size_t j = 0; j < s->p.ny; j++)
            for (size_t i = (j + colour + 1) % 2; i < s->p.nx; i += 2) {
                const double r = s->h * continuity_residual(s, j, i);
                AT(s->p, j, i) += (real)(step * r);
                rows.of[j] = larger(rows.of[j], fabs(r));
            }
        largest = larger(largest, larger(largest_of_rows(rows), set_ghosts(s, colour)));
    }
    return largest;
}

static Result solve(bool scaled, const Problem *problem, const Settings *settings, State *state) {
    Stokes s = stokes_of(problem, state);
    if (!scaled && s.open)
        s.ghosts = field_create(2, problem->ny);
    for (size_t colour = 0; settings->start_given && colour < 2; colour++)
        set_ghosts(&s, colour);

    const double omega = settings->omega, stiffness = s.mu / (s.h * s.h), start = host_seconds();
    Result result = {0};
    double largest = 0;
    do {
        largest = sweep_velocities(&s, omega, scaled ? 0 : stiffness) / stiffness;
        largest =
            larger(largest, sweep_pressure(&s, scaled ? (2 - omega) / 2 * s.mu / s.h : omega));
    } while (keep_going(&result, settings, 1, largest / (scaled ? flow_of(problem)->speed : 1)));
    result.seconds = host_seconds() - start;
    field_free(&s.ghosts);
    return result;
}

static Result solve_plain(const Problem *problem, const Settings *settings, State *state) {
    return solve(false, problem, settings, state);
}

static Result solve_scaled(const Problem *problem, const Settings *settings, State *state) {
    return solve(true, problem, settings, state);
}

static void plain_defaults(const Problem *problem, Settings *settings) {
    sweep_defaults(problem, settings);
    settings->omega = 0.4;
    settings->tolerance = 1e-6;
}

static void scaled_defaults(const Problem *problem, Settings *settings) {
    sweep_defaults(problem, settings);
    settings->omega = 2 / (1 + sin(PI * problem->dx) / sqrt(2));
    settings->tolerance = 1e-8;
}

// A residual is up to five times an update.
static void stall_rule(const Problem *problem, Settings *settings, double speed) {
    sweep_stall_rule(problem, settings);
    settings->floor *= 5 / speed;
    settings->resolution /= speed;
}

// The plain rule's pressure takes about mu / (omega h) sweeps to respond.
static void plain_stall_rule(const Problem *problem, Settings *settings) {
    stall_rule(problem, settings, 1);
    const double response = flow_of(problem)->viscosity / (settings->omega * problem->dx);
    settings->long_patience += (long)fmin(response, 1e15);
}

static void scaled_stall_rule(const Problem *problem, Settings *settings) {
    stall_rule(problem, settings, flow_of(problem)->speed);
}

// The plain rule adds a speed to a pressure as if they were alike, and so rounds as if they were.
static double plain_floor(const Problem *problem, const Settings *settings, const State *state) {
    const double largest =
        larger(magnitude_in_units(problem, state), state_largest_magnitude(state));
    return 5 * sweep_floor_for(larger(largest, problem->magnitude), settings);
}

static double scaled_floor(const Problem *problem, const Settings *settings, const State *state) {
    return 5 * sweep_rounding_floor(problem, settings, state) / flow_of(problem)->speed;
}

static double plain_remeasure(const Problem *problem, const Settings *settings,
                              const State *state) {
    Settings resumed = *settings;
    resumed.start_given = true;
    return next_measure(solve_plain, problem, resumed, state);
}

static double scaled_remeasure(const Problem *problem, const Settings *settings,
                               const State *state) {
    return next_measure(solve_scaled, problem, *settings, state);
}

static const char *plain_name(const Problem *problem) {
    (void)problem;
    return "largest residual";
}

static const char *scaled_name(const Problem *problem) {
    (void)problem;
    return "scaled residual";
}

// A velocity's next residual is at most 4.24 times the last, as for any SOR, and the pressure adds
// up to twice the last. A cell's outflow gathers four such updates, each at most half a residual.
#define STOKES_SOR                                                                                 \
    .iteration_name = "sweep", .omega_limit = 2, .growth = 14, .roundings = sweep_roundings

const Method plain_stokes_sor = {
    .name = "plain Stokes SOR",
    STOKES_SOR,
    .reference = solve_plain,
    .set_defaults = plain_defaults,
    .complete_settings = plain_stall_rule,
    .measure_name = plain_name,
    .remeasure = plain_remeasure,
    .rounding_floor = plain_floor,
};

const Method scaled_stokes_sor = {
    .name = "scaled Stokes SOR",
    STOKES_SOR,
    .reference = solve_scaled,
    .set_defaults = scaled_defaults,
    .complete_settings = scaled_stall_rule,
    .measure_name = scaled_name,
    .remeasure = scaled_remeasure,
    .rounding_floor = scaled_floor,
};
