// Fast diagonalisation: u += S_y ((S_y r S_x) / (lambda_j + lambda_i)) S_x, where the columns of S
// are the sines that fit a line, and r is h^2 (laplacian(u) - f).
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/timer.h"
#include "reference_cpu/poisson.h"
#include "reference_cpu/reference.h"

static double eigenvalue(size_t mode, size_t intervals) {
    return pow(2 * sin(PI * (double)mode / (2 * (double)intervals)), 2);
}

// Returns the transpose of S times `in`. S is never stored: its values repeat with the period 2N.
static Field transform_and_transpose(Field in) {
    const size_t intervals = in.ny - 1;
    double *sines = allocate(2 * intervals, sizeof(double));
    for (size_t n = 0; n < 2 * intervals; n++)
        sines[n] = sqrt(2 / (double)intervals) * sin(PI * (double)n / (double)intervals);
    const Field out = field_create(in.ny, in.nx);
    ON_ALL_CORES(field_count(in) * in.ny)
    for (size_t mode = 1; mode < intervals; mode++) {
        double *sums = allocate(in.nx, sizeof(double));
        size_t phase = 0; // mode * j, less whole periods
        for (size_t j = 1; j < intervals; j++) {
            phase += mode;
            phase -= phase >= 2 * intervals ? 2 * intervals : 0;
            const double sine = sines[phase];
            for (size_t i = 0; i < in.nx; i++)
                sums[i] += sine * AT(in, j, i);
        }
        for (size_t i = 0; i < in.nx; i++)
            AT(out, i, mode) = (real)sums[i];
        free(sums);
    }
    free(sines);
    return out;
}

static void transform(Field *field) {
    for (int direction = 0; direction < 2; direction++) {
        Field transposed = transform_and_transpose(*field);
        field_swap(field, &transposed);
        field_free(&transposed);
    }
}

static Result solve(const Problem *problem, const Settings *settings, State *state) {
    const Field u = state->u;
    const double h2 = problem->dx * problem->dx, start = host_seconds();
    Field w = field_create(u.nx, u.ny);
    Result result = {0};
    do {
        compute_residual(w, u, problem->source, h2);
        transform(&w);
        for (size_t j = 1; j < u.ny - 1; j++)
            for (size_t i = 1; i < u.nx - 1; i++)
                AT(w, j, i) =
                    (real)(h2 * AT(w, j, i) / (eigenvalue(j, u.ny - 1) + eigenvalue(i, u.nx - 1)));
        transform(&w);
        for (size_t j = 1; j < u.ny - 1; j++)
            for (size_t i = 1; i < u.nx - 1; i++)
                AT(u, j, i) -= AT(w, j, i);
    } while (keep_going(&result, settings, 1, residual_of_state(problem, settings, state)));
    result.seconds = host_seconds() - start;
    field_free(&w);
    return result;
}

// A second solve would mend most of a mistake in the first.
static void set_defaults(const Problem *problem, Settings *settings) {
    settings->tolerance = problem->norm.tolerance;
    settings->max_iterations = 20;
    settings->telling_iterations = 1;
}

// A sum of n terms has slips of about the root of n roundings, and the residual shows them all.
static double slips_in_a_sum(const Problem *problem) {
    return 1 + sqrt(fmax((double)problem->nx, (double)problem->ny)) / 4;
}

static double rounding_floor(const Problem *problem, const Settings *settings, const State *state) {
    return slips_in_a_sum(problem) * residual_rounding_floor(problem, settings, state);
}

static void complete_settings(const Problem *problem, Settings *settings) {
    settings->floor = slips_in_a_sum(problem) * residual_floor_of_problem(problem);
    settings->patience = 1;
    settings->long_patience = 3;
}

// The slips in the residual are solved for faithfully, which enlarges them by about the side.
static double roundings(const Problem *problem, const Settings *settings, long iterations) {
    (void)settings, (void)iterations;
    return 32 * slips_in_a_sum(problem) + fmax((double)problem->nx, (double)problem->ny);
}

const Method fast_diagonalisation = {
    .name = "fast diagonalisation",
    .iteration_name = "solve",
    .reference = solve,
    .set_defaults = set_defaults,
    .complete_settings = complete_settings,
    .measure_name = residual_name,
    .remeasure = residual_of_state,
    .growth = 1,
    .rounding_floor = rounding_floor,
    .roundings = roundings,
    .converges_fast = true,
    .bench_side = 1025,
};
