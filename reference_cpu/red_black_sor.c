// Successive over-relaxation: the red cells (i + j even) and then the black ones each move omega
// times the way to the temperature that would balance them.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/timer.h"
#include "common/harness/problems/finite_volume.h"
#include "reference_cpu/reference.h"
#include "reference_cpu/sweeps.h"

static double balancing_temperature(const Problem *problem, Field T, size_t j, size_t i) {
    const Balance cell = cell_balance(problem, j, i);
    double inflow = cell.b;
    if (i > 0)
        inflow += cell.aW * AT(T, j, i - 1);
    if (i + 1 < T.nx)
        inflow += cell.aE * AT(T, j, i + 1);
    if (j > 0)
        inflow += cell.aS * AT(T, j - 1, i);
    if (j + 1 < T.ny)
        inflow += cell.aN * AT(T, j + 1, i);
    return inflow / cell.aP;
}

// Returns the sum of the squared updates.
static double relax_colour(const Problem *problem, Field T, size_t colour, double omega) {
    const RowResults rows = row_results(T.ny);
    ON_ALL_CORES(field_count(T))
    for (size_t j = 0; j < T.ny; j++)
        for (size_t i = (j + colour) % 2; i < T.nx; i += 2) {
            const double old = AT(T, j, i);
            AT(T, j, i) =
                (real)((1 - omega) * old + omega * balancing_temperature(problem, T, j, i));
            rows.of[j] += (AT(T, j, i) - old) * (AT(T, j, i) - old);
        }
    return sum_of_rows(rows);
}

static Result solve(const Problem *problem, const Settings *settings, State *state) {
    Result result = {0};
    const double start = host_seconds();
    double sum = 0;
    do {
        sum = relax_colour(problem, state->T, 0, settings->omega);
        sum += relax_colour(problem, state->T, 1, settings->omega);
    } while (keep_going(&result, settings, 1, sqrt(sum / (double)problem->unknowns)));
    result.seconds = host_seconds() - start;
    return result;
}

// The factor by which a Jacobi sweep shrinks the smoothest error along one side.
static double slowest_decay(const Problem *problem, size_t side) {
    const size_t intervals = problem->layout == POINTS ? side - 1 : side;
    return intervals > 2 ? cos(PI / (double)intervals) : 0;
}

// Young's formula. On a square of N intervals it is 2 / (1 + sin(pi / N)).
static double optimal_omega(const Problem *problem) {
    const double ax = conductance_x(problem), ay = conductance_y(problem);
    const double rho =
        (ax * slowest_decay(problem, problem->nx) + ay * slowest_decay(problem, problem->ny)) /
        (ax + ay);
    return 2 / (1 + sqrt(1 - rho * rho));
}

static void set_defaults(const Problem *problem, Settings *settings) {
    sweep_defaults(problem, settings);
    settings->omega = optimal_omega(problem);
}

static const char *measure_name(const Problem *problem) {
    (void)problem;
    return "rms update";
}

static double remeasure(const Problem *problem, const Settings *settings, const State *state) {
    return next_measure(solve, problem, *settings, state);
}

const Method red_black_sor = {
    .name = "red-black SOR",
    .iteration_name = "sweep",
    .reference = solve,
    .omega_limit = 2,
    .set_defaults = set_defaults,
    .complete_settings = sweep_stall_rule,
    .measure_name = measure_name,
    .remeasure = remeasure,
    // A sweep takes one mode's red and black updates to the next through a 2x2 matrix. At worst,
    // with omega = 2, that is [-1 2; -2 3], whose norm is 2 + sqrt(5).
    .growth = 4.24,
    .rounding_floor = sweep_rounding_floor,
    .roundings = sweep_roundings,
};
