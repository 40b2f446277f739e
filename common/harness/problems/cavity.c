// `cavity`: a closed box of fluid whose lid slides to the right.
#include <math.h>

#include "common/harness/problems/flow.h"

static const Flag flags[] = {VISCOSITY_FLAG, {0}};

static void define(Problem *problem, const Arguments *arguments) {
    flow_define(problem, arguments)->lid = 1;
}

static Values values(const Problem *problem, const State *state) {
    double backflow = INFINITY;
    for (size_t j = 0; j < problem->ny; j++)
        backflow = fmin(backflow, field_sample(state->u, (double)j, (double)problem->nx / 2));

    Values found = flow_values(problem, state);
    add_main_vortex(&found, problem, state);
    values_add(&found, "min_centre_u", backflow);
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
