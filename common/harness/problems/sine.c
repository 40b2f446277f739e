// `sine`: u = sin(sx) sin(sy), a solution that is known exactly.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/problems/poisson.h"

static const Flag flags[] = {
    {"--length", "L", "the side of sine's square (default 4)"},
    {"--modes", "M", "the whole waves along that side (default 1)"},
    {0},
};

// The details hold the wave along x, and then the wave along y. A rectangle has as many whole waves
// up it as across, so that its edges are zero too.
static void define(Problem *problem, const Arguments *arguments) {
    const double length = argument_number(arguments, "--length", 4);
    if (length < 1e-6 || length > 1e6)
        fail(EXIT_USAGE, "--length %g is out of range; give one from 1e-6 to 1e6", length);
    const double aspect = (double)(problem->ny - 1) / (double)(problem->nx - 1);
    const double s =
        2 * PI * (double)argument_integer(arguments, "--modes", 1, 1000000, 1) / length;
    const double t = s / aspect;
    poisson_define(problem, length);
    problem->magnitude = 1;

    // The grid's own error, about (sh)^2 / 12 of the solution, is no cause for a warning.
    const double h = problem->dx, sh = fmax(s, t) * h;
    problem->far_error = length * length * aspect * (0.004 + sh * sh / 4);
    problem->norm = (Norm){1, h * h, 1e-8, "summed residual"};

    double *in_x = problem->details = allocate(problem->nx + problem->rows, sizeof(double));
    double *in_y = in_x + problem->nx;
    for (size_t i = 0; i < problem->nx; i++)
        in_x[i] = sin(s * (double)i * h);
    for (size_t j = 0; j < problem->rows; j++)
        in_y[j] = sin(t * (double)(problem->first_row + j) * h);
    ON_ALL_CORES(field_count(problem->source))
    for (size_t j = 0; j < problem->rows; j++)
        for (size_t i = 0; i < problem->nx; i++)
            AT(problem->source, j, i) = (real)(-(s * s + t * t) * in_y[j] * in_x[i]);
}

static double error(const Problem *problem, const State *state) {
    const double *in_x = problem->details, *in_y = in_x + problem->nx;
    const RowResults rows = row_results(problem->rows);
    ON_ALL_CORES(field_count(state->u))
    for (size_t j = 1; j < problem->rows - 1; j++)
        for (size_t i = 0; i < problem->nx; i++)
            rows.of[j] += fabs(AT(state->u, j, i) - in_y[j] * in_x[i]);
    return problem->dx * problem->dx * problem_sum(problem, sum_of_rows(rows));
}

const ProblemType sine = {
    .name = "sine",
    .summary = "Poisson's equation, with the solution sin(sx) sin(sy)",
    .field_names = {"u"},
    .default_side = 129,
    .smallest_side = 3,
    .flags = flags,
    .define = define,
    .start = start_at_zero,
    .is_free = is_interior_point,
    .values = poisson_values,
    .error = error,
    .error_name = "h^2 times the sum of |u - exact|",
};
