// Alternating directions: u += 2s (V + s)^-1 (H + s)^-1 r, where H and V are minus the second
// differences along the rows and along the columns, and r is h^2 (laplacian(u) - f).
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/timer.h"
#include "reference_cpu/poisson.h"
#include "reference_cpu/reference.h"

enum { LINES_AT_ONCE = 64 }; // only so that columns are read in whole cache lines

typedef struct {
    double least, greatest; // of the eigenvalues of H and V
    long count;
} Shifts;

static Shifts shifts_for(const Problem *problem) {
    const double angle = PI / (2 * (fmax((double)problem->nx, (double)problem->ny) - 1));
    const double least = pow(2 * sin(angle), 2), greatest = pow(2 * cos(angle), 2);
    return (Shifts){least, greatest, (long)fmax(1, ceil(log(greatest / least) / log(4)))};
}

static double shift_at(Shifts shifts, long iteration) {
    const double share = ((double)(iteration % shifts.count) + 0.5) / (double)shifts.count;
    return shifts.greatest * pow(shifts.least / shifts.greatest, share);
}

// Gaussian elimination on each inner line. Its values lie `step` apart, and the lines `across`.
static void solve_lines(Field w, size_t length, size_t step, size_t lines, size_t across,
                        double s) {
    double *pivots = allocate(length, sizeof(double));
    for (size_t n = 1; n < length - 1; n++)
        pivots[n] = 2 + s - (n > 1 ? 1 / pivots[n - 1] : 0);
    ON_ALL_CORES(field_count(w))
    for (size_t first = 1; first < lines - 1; first += LINES_AT_ONCE) {
        const size_t end = first + LINES_AT_ONCE < lines - 1 ? first + LINES_AT_ONCE : lines - 1;
        for (size_t n = 2; n < length - 1; n++)
            for (size_t line = first; line < end; line++) {
                real *own = &w.values[line * across + n * step];
                *own = (real)(*own + *(own - step) / pivots[n - 1]);
            }
        for (size_t n = length - 2; n >= 1; n--)
            for (size_t line = first; line < end; line++) {
                real *own = &w.values[line * across + n * step];
                *own = (real)(((double)*own + *(own + step)) / pivots[n]);
            }
    }
    free(pivots);
}

static Result solve(const Problem *problem, const Settings *settings, State *state) {
    const Field u = state->u;
    const Shifts shifts = shifts_for(problem);
    const double h2 = problem->dx * problem->dx, start = host_seconds();
    Field w = field_create(u.nx, u.ny);
    Result result = {0};
    do {
        const double s = shift_at(shifts, result.iterations);
        compute_residual(w, u, problem->source, h2);
        solve_lines(w, u.nx, 1, u.ny, u.nx, s);
        solve_lines(w, u.ny, u.nx, u.nx, 1, s);
        ON_ALL_CORES(field_count(u))
        for (size_t j = 1; j < u.ny - 1; j++)
            for (size_t i = 1; i < u.nx - 1; i++)
                AT(u, j, i) = (real)(AT(u, j, i) - 2 * s * h2 * AT(w, j, i));
    } while (keep_going(&result, settings, 1, residual_of_state(problem, settings, state)));
    result.seconds = host_seconds() - start;
    field_free(&w);
    return result;
}

// Only under the smallest shift does a value feel the far end of its line.
static void set_defaults(const Problem *problem, Settings *settings) {
    settings->tolerance = problem->norm.tolerance;
    settings->max_iterations = 1000;
    settings->telling_iterations = shifts_for(problem).count + 1;
}

// Most shifts do little for an error of one wavelength, so progress is judged over whole rounds.
static void complete_settings(const Problem *problem, Settings *settings) {
    settings->floor = residual_floor_of_problem(problem);
    settings->patience = 2 * shifts_for(problem).count;
    settings->long_patience = 3 * settings->patience;
}

// A value feels those within about 1 / sqrt(s) of it, and all their slips.
static double roundings(const Problem *problem, const Settings *settings, long iterations) {
    (void)settings;
    const Shifts shifts = shifts_for(problem);
    double sum = 0;
    for (long n = 0; n < iterations; n++)
        sum += 16 + 4 / sqrt(shift_at(shifts, n));
    return sum;
}

const Method alternating_directions = {
    .name = "alternating directions",
    .iteration_name = "iteration",
    .reference = solve,
    .set_defaults = set_defaults,
    .complete_settings = complete_settings,
    .measure_name = residual_name,
    .remeasure = residual_of_state,
    .growth = 1,
    .rounding_floor = residual_rounding_floor,
    .roundings = roundings,
    .converges_fast = true,
};
