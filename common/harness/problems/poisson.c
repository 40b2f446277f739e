#include "common/harness/problems/poisson.h"

#include <math.h>

#include "common/harness/base/cores.h"

void poisson_define(Problem *problem, double length) {
    problem_use_points(problem, length / (double)(problem->nx - 1));
    problem->source = field_create(problem->nx, problem->rows);
}

// The edges are zero, so the sum over the points, by the count of cells, is the trapezoid rule.
Values poisson_values(const Problem *problem, const State *state) {
    const double cells = (double)(problem->nx - 1) * (double)(problem->ny - 1);
    const Field inner = {problem->nx, problem->rows - 2, &AT(state->u, 1, 0), 0};
    const double sum = problem_sum(problem, field_sum(inner));
    return (Values){{{"centre", problem_centre(problem, state->u)}, {"mean", sum / cells}}};
}

static double residual_of_zero(const Problem *problem, size_t j, size_t i) {
    const Edges e = problem->edges;
    const double neighbours = (j == 1 ? e.bottom : 0) + (j == problem->ny - 2 ? e.top : 0) +
                              (i == 1 ? e.left : 0) + (i == problem->nx - 2 ? e.right : 0);
    const double f = problem->source.values ? AT(problem->source, j - problem->first_row, i) : 0;
    return f - neighbours / (problem->dx * problem->dx);
}

// Without a source, only the points beside an edge have any residual.
void use_relative_residual(Problem *problem) {
    const RowResults rows = row_results(problem->ny);
    ON_ALL_CORES(problem->unknowns)
    for (size_t j = problem->first_row + 1; j < problem->first_row + problem->rows - 1; j++) {
        const bool whole_row = problem->source.values || j == 1 || j == problem->ny - 2;
        const size_t step = whole_row || problem->nx == 3 ? 1 : problem->nx - 3;
        for (size_t i = 1; i < problem->nx - 1; i += step)
            rows.of[j] += residual_of_zero(problem, j, i) * residual_of_zero(problem, j, i);
    }
    const double sum = problem_sum(problem, sum_of_rows(rows));
    problem->norm = (Norm){2, sum > 0 ? 1 / sqrt(sum) : 1, 1e-10, "relative residual"};
}

double residual_measure(const Problem *problem, double sum) {
    return problem->norm.scale * (problem->norm.power == 2 ? sqrt(sum) : sum);
}
