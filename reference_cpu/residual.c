// The residual f - laplacian(u), and its norms.
#include <math.h>

#include "common/harness/base/cores.h"
#include "reference_cpu/poisson.h"

// The differences are exact where u is smooth. The sum of the neighbours, less 4u, is not.
static double laplacian(Field u, double h2, size_t j, size_t i) {
    const double centre = AT(u, j, i);
    return ((AT(u, j, i - 1) - centre) + (AT(u, j, i + 1) - centre) + (AT(u, j - 1, i) - centre) +
            (AT(u, j + 1, i) - centre)) /
           h2;
}

double residual_at(Field u, Field f, double h2, size_t j, size_t i) {
    return (f.values ? AT(f, j, i) : 0) - laplacian(u, h2, j, i);
}

void compute_residual(Field r, Field u, Field f, double h2) {
    ON_ALL_CORES(field_count(u))
    for (size_t j = 1; j < u.ny - 1; j++)
        for (size_t i = 1; i < u.nx - 1; i++)
            AT(r, j, i) = (real)residual_at(u, f, h2, j, i);
}

double residual_sum(Field u, Field f, double h2, int power) {
    const RowResults rows = row_results(u.ny);
    ON_ALL_CORES(field_count(u))
    for (size_t j = 1; j < u.ny - 1; j++)
        for (size_t i = 1; i < u.nx - 1; i++) {
            const double r = residual_at(u, f, h2, j, i);
            rows.of[j] += power == 2 ? r * r : fabs(r);
        }
    return sum_of_rows(rows);
}

const char *residual_name(const Problem *problem) {
    return problem->norm.name;
}

double residual_of_state(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings;
    const double h2 = problem->dx * problem->dx;
    return residual_measure(problem, problem_sum(problem, residual_sum(state->u, problem->source,
                                                                       h2, problem->norm.power)));
}

double residual_floor_of_problem(const Problem *problem) {
    const double r = 8 * REAL_EPSILON * problem->magnitude / (problem->dx * problem->dx);
    return residual_measure(problem, (double)problem->unknowns * pow(r, problem->norm.power));
}

// The norm of epsilon |A| |u|: the residual that rounding every value the wrong way would leave.
double residual_rounding_floor(const Problem *problem, const Settings *settings,
                               const State *state) {
    (void)settings;
    const Field u = state->u;
    const double scale = REAL_EPSILON / (problem->dx * problem->dx);
    const RowResults rows = row_results(u.ny);
    ON_ALL_CORES(field_count(u))
    for (size_t j = 1; j < u.ny - 1; j++)
        for (size_t i = 1; i < u.nx - 1; i++) {
            const double r =
                scale * (4 * fabs(AT(u, j, i)) + fabs(AT(u, j, i - 1)) + fabs(AT(u, j, i + 1)) +
                         fabs(AT(u, j - 1, i)) + fabs(AT(u, j + 1, i)));
            rows.of[j] += problem->norm.power == 2 ? r * r : r;
        }
    return residual_measure(problem, problem_sum(problem, sum_of_rows(rows)));
}
