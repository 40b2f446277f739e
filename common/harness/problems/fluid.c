#include "common/harness/problems/fluid.h"

#include <math.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"

double viscous_step(const Problem *problem) {
    const Fluid *fluid = fluid_of(problem);
    double eigenvalue = 0;
    for (int axis = 0; axis < fluid->axes; axis++)
        eigenvalue += 4 / pow(problem->mesh.axes[axis].spacing, 2);
    return VISCOUS_LIMIT / (eigenvalue * fmax(fluid->viscosity, fluid->diffusivity));
}

double fixed_step(const Problem *problem) {
    return problem->evolution->show ? fluid_of(problem)->step : 0;
}

double greatest_sane_speed(const Problem *problem) {
    const double cells = (double)(problem->nx + problem->ny);
    return fluid_of(problem)->solid ? 20 * cells : 20; // a narrow gap makes a fast jet
}

static double smallest_spacing(const Problem *problem) {
    double spacing = INFINITY;
    for (int axis = 0; axis < fluid_of(problem)->axes; axis++)
        spacing = fmin(spacing, problem->mesh.axes[axis].spacing);
    return spacing;
}

// At the flow's usual speed.
static double stable_step(const Problem *problem) {
    return fmin(viscous_step(problem),
                CFL_LIMIT * smallest_spacing(problem) / fluid_of(problem)->speed);
}

static const char *explain(const Problem *problem, Verdict verdict) {
    const Fluid *fluid = fluid_of(problem);
    const double now = time_after_steps(problem->evolution, problem->evolution->count);
    if (verdict == STALLED)
        return formatted(
            "the flow has not settled by time %.4g, and may never do so; give an --end", now);
    if (fluid->step > 0)
        return formatted(
            "the flow blew up before time %.4g, probably because --step %g is too long: "
            "the limit here is about %.2g at most. Leave it out, or shorten it",
            now, fluid->step, stable_step(problem));
    return formatted(
        "the flow blew up before time %.4g, probably because the cells are too large for "
        "so little viscosity: a cell's Reynolds number is %.3g. Raise --size, or lower %s",
        now, fluid->speed * smallest_spacing(problem) / fluid->viscosity,
        fluid->diffusivity > 0 ? "--rayleigh" : "--reynolds");
}

double positive_argument(const Arguments *arguments, const char *name, double fallback) {
    const double value = argument_number(arguments, name, fallback);
    if (argument_text(arguments, name) && value < 1e-9)
        fail(EXIT_USAGE, "%s %g is out of range; it must be positive, and at least 1e-9", name,
             value);
    return value;
}

Fluid *fluid_define(Problem *problem, const Arguments *arguments, const double lengths[AXES],
                    double usual_end) {
    Evolution *evolution = problem_evolve(problem, arguments, usual_end);
    evolution->names[ENERGY] = "energy";
    evolution->names[SPEED] = "speed";
    evolution->explain = explain;
    problem_use_mesh(problem, mesh_of(axis_of_length(problem->nx, 0, lengths[X_AXIS]),
                                      axis_of_length(problem->ny, 0, lengths[Y_AXIS]),
                                      axis_of_length(problem->nz, 0, lengths[Z_AXIS])));
    Fluid *fluid = problem->details = allocate(1, sizeof *fluid);
    *fluid = (Fluid){.axes = problem->nz > 1 ? 3 : 2,
                     .speed = 1,
                     .step = positive_argument(arguments, "--step", 0)};
    problem->magnitude = problem->far_error = 1;
    return fluid;
}

// The pressure's unit is the one that changes a velocity by about 1 in a stage.
void fluid_finish(Problem *problem) {
    problem->units[PRESSURE_FIELD] = 3 * smallest_spacing(problem) / stable_step(problem);
}

void fluid_release(Problem *problem) {
    free(fluid_of(problem)->solid);
    free(problem->details);
}

State fluid_start(const Problem *problem) {
    const Size size = problem_size(problem);
    State state = {.count = problem_field_count(problem->type, size)};
    for (int f = 0; f < state.count; f++)
        state.fields[f] = field_of_size((Size){size.nx + (f == X_AXIS), size.ny + (f == Y_AXIS),
                                               size.nz + (f == velocity_field(problem, Z_AXIS))});
    return state;
}

// The last face of a periodic line is the first again. The row j counts through all the planes.
bool fluid_is_free(const Problem *problem, int field, size_t j, size_t i) {
    const Fluid *fluid = fluid_of(problem);
    const size_t faces[AXES] = {i, j % (problem->ny + 1), j / problem->ny};
    for (int axis = 0; axis < AXES; axis++) {
        if (field != velocity_field(problem, axis))
            continue;
        if (faces[axis] == problem->mesh.axes[axis].cells)
            return fluid->enclosure == IN_A_CHANNEL && axis == X_AXIS;
        return axis < fluid->axes && (faces[axis] > 0 || fluid->enclosure == PERIODIC);
    }
    return true;
}
