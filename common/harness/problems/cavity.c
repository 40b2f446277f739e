// `cavity`: a closed box of fluid whose lid slides to the right.
#include <math.h>

#include "common/harness/problems/flow.h"

static const Flag flags[] = {VISCOSITY_FLAG, {0}};

static void define(Problem *problem, const Arguments *arguments) {
    flow_define(problem, arguments)->lid = 1;
}

// The main vortex turns about the lowest point of the stream function.
static Values values(const Problem *problem, const State *state) {
    Field psi = stream_function(problem, state);
    size_t lowest = 0;
    for (size_t at = 0; at < field_count(psi); at++)
        lowest = psi.values[at] < psi.values[lowest] ? at : lowest;
    const size_t row = lowest / psi.nx, column = lowest % psi.nx;
    double backflow = INFINITY;
    for (size_t j = 0; j < problem->ny; j++)
        backflow = fmin(backflow, field_sample(state->u, (double)j, (double)problem->nx / 2));

    Values found = flow_values(problem, state);
    values_add(&found, "min_psi", psi.values[lowest]);
    values_add(&found, "vortex_x", (double)column * problem->dx);
    values_add(&found, "vortex_y", (double)row * problem->dy);
    values_add(&found, "min_centre_u", backflow);
    field_free(&psi);
    return found;
}

const ProblemType cavity = {
    .name = "cavity",
    .summary = "Stokes flow in a box whose lid slides",
    FLOW_PROBLEM,
    .default_side = 64,
    .flags = flags,
    .define = define,
    .values = values,
};
