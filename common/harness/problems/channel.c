// `channel`: fluid pushed between two walls by a difference of pressure.
#include <math.h>

#include "common/harness/problems/flow.h"

static const Flag flags[] = {
    VISCOSITY_FLAG,
    {"--pressure-drop", "DP", "the pressure at the channel's left end (default 1)"},
    {0},
};

// The exact solution of the discrete equations, in row j.
static double exact_u(const Problem *problem, double j) {
    const Flow *flow = flow_of(problem);
    const double h = problem->dy, y = (j + 0.5) * h, length = (double)problem->nx * h;
    return flow->inlet / (2 * flow->viscosity * length) * (y * (1 - y) + h * h / 4);
}

static void define(Problem *problem, const Arguments *arguments) {
    Flow *flow = flow_define(problem, arguments);
    flow->open = true;
    flow->inlet = argument_number(arguments, "--pressure-drop", 1);
    flow->speed = flow->inlet != 0 ? fabs(flow->inlet) / flow->viscosity : 1;
    problem->magnitude = fabs(exact_u(problem, (double)(problem->ny - 1) / 2));
    problem->far_error = 0.01 * (flow->inlet != 0 ? problem->magnitude : 1);
}

static double error(const Problem *problem, const State *state) {
    double largest = field_largest_magnitude(state->v);
    for (size_t j = 0; j < state->u.ny; j++)
        for (size_t i = 0; i < state->u.nx; i++)
            largest = larger(largest, fabs(AT(state->u, j, i) - exact_u(problem, (double)j)));
    return largest;
}

const ProblemType channel = {
    .name = "channel",
    .summary = "Stokes flow between two walls, pushed by a drop in pressure",
    FLOW_PROBLEM,
    .default_side = 32,
    .flags = flags,
    .define = define,
    .values = flow_values,
    .error = error,
    .error_name = "largest distance of a velocity from the exact discrete solution",
};
