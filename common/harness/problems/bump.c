// `bump`: u = x (1 - x) exp(x) sin(pi y). It is smooth, but no single mode of the grid, so it tells
// good interpolation from bad where `sine` cannot.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/problems/poisson.h"

static void define(Problem *problem, const Arguments *arguments) {
    (void)arguments;
    poisson_define(problem, 1);
    problem->magnitude = 0.5;
    problem->far_error = 0.005 + problem->dx * problem->dx;
    Field f = problem->source;
    for (size_t i = 0; i < f.nx; i++) { // row 0 is an edge, so it is free to hold the factor in x
        const double x = (double)i * problem->dx;
        AT(f, 0, i) = (real)(-x * exp(x) * (3 + x + PI * PI * (1 - x)));
    }
    ON_ALL_CORES(field_count(f))
    for (size_t j = 1; j < f.ny; j++) {
        const double wave = sin(PI * (double)j * problem->dy);
        for (size_t i = 0; i < f.nx; i++)
            AT(f, j, i) = (real)(wave * AT(f, 0, i));
    }
    use_relative_residual(problem);
}

static double error(const Problem *problem, const State *state) {
    Field profile = field_create(problem->nx, 1);
    for (size_t i = 0; i < problem->nx; i++) {
        const double x = (double)i * problem->dx;
        profile.values[i] = (real)(x * (1 - x) * exp(x));
    }
    const RowResults rows = row_results(problem->ny);
    ON_ALL_CORES(problem->unknowns)
    for (size_t j = 0; j < problem->ny; j++) {
        const double wave = sin(PI * (double)j * problem->dy);
        for (size_t i = 0; i < problem->nx; i++)
            rows.of[j] = larger(rows.of[j], fabs(AT(state->u, j, i) - wave * profile.values[i]));
    }
    field_free(&profile);
    return largest_of_rows(rows);
}

const ProblemType bump = {
    .name = "bump",
    .summary = "Poisson's equation, with the solution x (1 - x) exp(x) sin(pi y)",
    .field_names = {"u"},
    .default_side = 129,
    .smallest_side = 3,
    .define = define,
    .start = start_at_zero,
    .is_free = is_interior_point,
    .values = poisson_values,
    .error = error,
    .error_name = "largest |u - exact|",
};
