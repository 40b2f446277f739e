// `cavity` with inertia, whose lid slides, and `heated`, which is stirred by a hot and a cold wall.
#include <math.h>

#include "common/harness/problems/flow.h"
#include "common/harness/problems/fluid.h"

static const double UNIT_CUBE[AXES] = {1, 1, 1};

static const Flag cavity_flags[] = {REYNOLDS_FLAG, END_FLAG,   STEP_FLAG,
                                    EVERY_FLAG,    SLICE_FLAG, {0}};

static void define_cavity(Problem *problem, const Arguments *arguments) {
    Fluid *fluid = fluid_define(problem, arguments, UNIT_CUBE, INFINITY);
    fluid->viscosity = 1 / positive_argument(arguments, "--reynolds", 100);
    fluid->lid = 1;
    fluid_finish(problem);
}

static Values cavity_values(const Problem *problem, const State *state) {
    Values values = fluid_values(problem, state);
    if (!problem->nz)
        add_main_vortex(&values, problem, state);
    return values;
}

const ProblemType driven_cavity = {
    .name = "cavity",
    .summary = "fluid in a box whose lid slides (Reynolds number 100)",
    FLUID_PROBLEM,
    .field_names = {"u", "v", "p", "w"},
    .main_field = PRESSURE_FIELD,
    .dimensionality = PLATE_OR_VOLUME,
    .default_side = 32,
    .smallest_side = 2,
    .flags = cavity_flags,
    .define = define_cavity,
    .start = fluid_start,
    .values = cavity_values,
    .view = fluid_view,
};

static const Flag heated_flags[] = {
    {"--rayleigh", "RA", "buoyancy over viscosity and conduction"},
    END_FLAG,
    STEP_FLAG,
    EVERY_FLAG,
    SLICE_FLAG,
    {0},
};

// The unit of speed is that of a free fall, so that the buoyancy is T itself.
static void define_heated(Problem *problem, const Arguments *arguments) {
    const double PRANDTL = 0.71, rayleigh = positive_argument(arguments, "--rayleigh", 1e4);
    Fluid *fluid = fluid_define(problem, arguments, UNIT_CUBE, INFINITY);
    fluid->viscosity = sqrt(PRANDTL / rayleigh);
    fluid->diffusivity = fluid->viscosity / PRANDTL;
    fluid->speed = 0.25;
    fluid_finish(problem);
}

// The heat through the hot wall, as a multiple of what conduction alone would carry.
static Values heated_values(const Problem *problem, const State *state) {
    const Field T = state->fields[TEMPERATURE_FIELD];
    double slopes = 0;
    for (size_t row = 0; row < T.ny; row++)
        slopes += (0.5 - AT(T, row, 0)) / (problem->dx / 2);
    Values values = fluid_values(problem, state);
    values_add(&values, "nusselt", slopes / (double)T.ny);
    return values;
}

static View heated_view(const Problem *problem, const State *state) {
    View view = fluid_view(problem, state);
    shade_with(&view, problem, "T", field_copy(state->fields[TEMPERATURE_FIELD]), NULL);
    return view;
}

const ProblemType heated_cavity = {
    .name = "heated",
    .summary = "air between a hot and a cold wall (Rayleigh number 1e4)",
    FLUID_PROBLEM,
    .field_names = {"u", "v", "p", "T", "w"},
    .main_field = TEMPERATURE_FIELD,
    .dimensionality = PLATE_OR_VOLUME,
    .default_side = 32,
    .smallest_side = 2,
    .flags = heated_flags,
    .define = define_heated,
    .start = fluid_start,
    .values = heated_values,
    .view = heated_view,
};
