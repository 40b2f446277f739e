// `swirl`: a flow that was chosen first, and the force that drives it. The stream function is
// X(x) Y(y), so u = X Y' and v = -X' Y. The pressure is viscosity cos(kx) cos(pi y).
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/problems/flow.h"

static const Flag flags[] = {VISCOSITY_FLAG, {0}};

// A function's value and its first three derivatives.
typedef struct {
    double d[4];
} Curve;

static double wavenumber(const Problem *problem) {
    return PI / ((double)problem->nx * problem->dx);
}

// X = sin^2(kx) / k, which fits one hump between the side walls.
static Curve along(const Problem *problem, double i) {
    const double k = wavenumber(problem), angle = 2 * k * i * problem->dx;
    const double s = sin(angle), c = cos(angle);
    return (Curve){{(1 - c) / (2 * k), s, 2 * k * c, -4 * k * k * s}};
}

// Y = 16 y^2 (1 - y)^2.
static Curve up(const Problem *problem, double j) {
    const double y = j * problem->dy, bulge = y * (1 - y);
    return (Curve){
        {16 * bulge * bulge, 32 * bulge * (1 - 2 * y), 32 - 192 * bulge, 192 * (2 * y - 1)}};
}

static void define(Problem *problem, const Arguments *arguments) {
    Flow *flow = flow_define(problem, arguments);
    const double h = problem->dx, k = wavenumber(problem), mu = flow->viscosity;
    problem->magnitude = flow->speed = fmax(1, PI / k);
    // The grid's own error is no cause for a warning.
    problem->far_error = flow->speed * (0.01 + 2 * h * h * (k * k + PI * PI));

    flow->force_x = field_create(problem->nx + 1, problem->ny);
    flow->force_y = field_create(problem->nx, problem->ny + 1);
    ON_ALL_CORES(problem->unknowns)
    for (size_t row = 0; row <= problem->ny; row++)
        for (size_t column = 0; column <= problem->nx; column++) {
            const double j = (double)row, i = (double)column;
            if (row < problem->ny) {
                const Curve X = along(problem, i), Y = up(problem, j + 0.5);
                const double p_x = -k * sin(k * i * h) * cos(PI * (j + 0.5) * h);
                AT(flow->force_x, row, column) =
                    (real)(mu * (p_x - X.d[2] * Y.d[1] - X.d[0] * Y.d[3]));
            }
            if (column < problem->nx) {
                const Curve X = along(problem, i + 0.5), Y = up(problem, j);
                const double p_y = -PI * cos(k * (i + 0.5) * h) * sin(PI * j * h);
                AT(flow->force_y, row, column) =
                    (real)(mu * (p_y + X.d[3] * Y.d[0] + X.d[1] * Y.d[2]));
            }
        }
}

static double error(const Problem *problem, const State *state) {
    const RowResults rows = row_results(problem->ny);
    ON_ALL_CORES(problem->unknowns)
    for (size_t row = 0; row < problem->ny; row++)
        for (size_t column = 0; column < problem->nx; column++) {
            const double j = (double)row, i = (double)column;
            const double u = along(problem, i).d[0] * up(problem, j + 0.5).d[1];
            const double v = -along(problem, i + 0.5).d[1] * up(problem, j).d[0];
            rows.of[row] = larger(rows.of[row], fabs(AT(state->u, row, column) - u));
            rows.of[row] = larger(rows.of[row], fabs(AT(state->v, row, column) - v));
        }
    return largest_of_rows(rows);
}

const ProblemType swirl = {
    .name = "swirl",
    .summary = "Stokes flow in a closed box, stirred by a force so that its answer is known",
    FLOW_PROBLEM,
    .default_side = 32,
    .flags = flags,
    .define = define,
    .values = flow_values,
    .error = error,
    .error_name = "largest distance of a velocity from the exact one",
};
