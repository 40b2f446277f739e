// `taylor-green`: large vortices in a periodic cube, which break up into small ones. If the grid is
// one cell deep they keep their shape, and there is an exact answer.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/problems/fluid.h"

static const Flag flags[] = {REYNOLDS_FLAG, END_FLAG, STEP_FLAG, EVERY_FLAG, SLICE_FLAG, {0}};

static void define(Problem *problem, const Arguments *arguments) {
    Fluid *fluid = fluid_define(problem, arguments, (double[]){2 * PI, 2 * PI, 2 * PI}, 2);
    fluid->enclosure = PERIODIC;
    fluid->viscosity = 1 / positive_argument(arguments, "--reynolds", 1600);
    fluid_finish(problem);
}

// u = sin x cos y cos z, and v = -cos x sin y cos z.
static void fill_component(Field field, const Problem *problem, int axis, double strength) {
    const Axis *axes = problem->mesh.axes;
    const size_t rows = problem->ny + (axis == Y_AXIS);
    ON_ALL_CORES(field_count(field))
    for (size_t row = 0; row < field.ny; row++)
        for (size_t i = 0; i < field.nx; i++) {
            const size_t plane = row / rows;
            const double x = axis_at(axes[X_AXIS], (double)i + (axis == X_AXIS ? 0 : 0.5));
            const double y =
                axis_at(axes[Y_AXIS], (double)(row % rows) + (axis == Y_AXIS ? 0 : 0.5));
            const double z = problem->nz > 1 ? axis_at(axes[Z_AXIS], (double)plane + 0.5) : 0;
            const double in_plane = axis == X_AXIS ? sin(x) * cos(y) : -cos(x) * sin(y);
            AT(field, row, i) = (real)(strength * in_plane * cos(z));
        }
}

static State vortices(const Problem *problem, double strength) {
    const State state = fluid_start(problem);
    fill_component(state.u, problem, X_AXIS, strength);
    fill_component(state.v, problem, Y_AXIS, strength);
    return state;
}

static State start(const Problem *problem) {
    return vortices(problem, 1);
}

static double error(const Problem *problem, const State *state) {
    if (problem->nz > 1)
        return -1;
    const double now = time_after_steps(problem->evolution, problem->evolution->count);
    State exact = vortices(problem, exp(-2 * fluid_of(problem)->viscosity * now));
    const double distance = larger(field_largest_difference(state->u, exact.u),
                                   field_largest_difference(state->v, exact.v));
    state_free(&exact);
    return distance;
}

// The dissipation is -dE/dt.
static Values values(const Problem *problem, const State *state) {
    const Evolution *evolution = problem->evolution;
    double peak = NAN, when = NAN;
    size_t highest = 0;
    for (size_t n = 1; n < evolution->count; n++) {
        const Moment before = evolution->moments[n - 1], after = evolution->moments[n];
        const double rate =
            (before.quantities[ENERGY] - after.quantities[ENERGY]) / (after.time - before.time);
        if (!(rate <= peak))
            highest = n, peak = rate, when = (before.time + after.time) / 2;
    }
    Values found = fluid_values(problem, state);
    if (highest + 1 == evolution->count) {
        values_add_none(&found, "peak_dissipation", "it is still rising");
        return found;
    }
    values_add(&found, "peak_dissipation", peak);
    values_add(&found, "peak_time", when);
    return found;
}

const ProblemType taylor_green = {
    .name = "taylor-green",
    .summary = "vortices that break up, in a periodic cube (Reynolds number 1600, to time 2)",
    FLUID_PROBLEM,
    .field_names = {"u", "v", "p", "w"},
    .main_field = PRESSURE_FIELD,
    .dimensionality = VOLUME_ONLY,
    .default_side = 32,
    .smallest_side = 1,
    .flags = flags,
    .define = define,
    .start = start,
    .error = error,
    .error_name = "largest, against the exact vortices",
    .values = values,
    .view = vorticity_view,
};
