// `sine`: u = sin(sx) sin(sy), a solution that is known exactly.
#include <math.h>

#include "common/base/cores.h"
#include "common/base/fail.h"
#include "common/problems/poisson.h"

static const Flag flags[] = {
    {"--length", "L", "the side of sine's square (default 4)"},
    {"--modes", "M", "the whole waves along that side (default 1)"},
    {0},
};

static void define(Problem *problem, const Arguments *arguments) {
    const double length = argument_number(arguments, "--length", 4);
    if (length < 1e-6 || length > 1e6)
        fail(EXIT_USAGE, "--length %g is out of range; give one from 1e-6 to 1e6", length);
    const double s =
        2 * PI * (double)argument_integer(arguments, "--modes", 1, 1000000, 1) / length;
    poisson_define(problem, length);
    problem->magnitude = 1;

    // The grid's own error, about (sh)^2 / 12 of the solution, is no cause for a warning.
    const double h = problem->dx;
    problem->far_error = length * length * (0.004 + s * h * s * h / 4);
    problem->norm = (Norm){1, h * h, 1e-8, "summed residual"};

    double *wave = problem->details = allocate(problem->nx, sizeof(double));
    for (size_t i = 0; i < problem->nx; i++)
        wave[i] = sin(s * (double)i * h);
    ON_ALL_CORES(field_count(problem->source))
    for (size_t j = 0; j < problem->rows; j++)
        for (size_t i = 0; i < problem->nx; i++)
            AT(problem->source, j, i) = (real)(-2 * s * s * wave[problem->first_row + j] * wave[i]);
}

static double error(const Problem *problem, const State *state) {
    const double *wave = problem->details;
    const RowResults rows = row_results(problem->rows);
    ON_ALL_CORES(field_count(state->u))
    for (size_t j = 1; j < problem->rows - 1; j++)
        for (size_t i = 0; i < problem->nx; i++)
            rows.of[j] += fabs(AT(state->u, j, i) - wave[problem->first_row + j] * wave[i]);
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
