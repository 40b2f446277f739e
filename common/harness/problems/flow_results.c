// What is reported and drawn of any flow.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/problems/flow.h"

// The fluid that passes between the bottom wall and each corner.
Field stream_function(const Problem *problem, const State *state) {
    const Field psi = field_create(problem->nx + 1, problem->ny + 1);
    for (size_t j = 0; j < problem->ny; j++)
        for (size_t i = 0; i <= problem->nx; i++)
            AT(psi, j + 1, i) = (real)(AT(psi, j, i) + AT(state->u, j, i) * problem->dy);
    return psi;
}

// It turns about the lowest point of the stream function.
void add_main_vortex(Values *values, const Problem *problem, const State *state) {
    Field psi = stream_function(problem, state);
    size_t lowest = 0;
    for (size_t at = 0; at < field_count(psi); at++)
        lowest = psi.values[at] < psi.values[lowest] ? at : lowest;
    const size_t row = lowest / psi.nx, column = lowest % psi.nx;
    values_add(values, "min_psi", psi.values[lowest]);
    values_add(values, "vortex_x", (double)column * problem->dx);
    values_add(values, "vortex_y", (double)row * problem->dy);
    field_free(&psi);
}

Values flow_values(const Problem *problem, const State *state) {
    const Field u = state->u, v = state->v;
    double flow_rate = 0, outflow = 0;
    for (size_t j = 0; j < problem->ny; j++) {
        flow_rate += AT(u, j, problem->nx / 2) * problem->dy;
        for (size_t i = 0; i < problem->nx; i++)
            outflow = larger(
                outflow, fabs((AT(u, j, i + 1) - AT(u, j, i)) + (AT(v, j + 1, i) - AT(v, j, i))));
    }
    return (Values){{{"max_u", field_largest_magnitude(u)},
                     {"flow_rate", flow_rate},
                     {"max_divergence", outflow / problem->dx}}};
}

double on_face(const Problem *problem, Field field, int axis, size_t row, size_t i, bool is_high) {
    if (axis == X_AXIS)
        return AT(field, row, i + is_high);
    if (axis == Y_AXIS)
        return AT(field, row + row / problem->ny + is_high, i);
    return AT(field, row + is_high * problem->ny, i);
}

void shade_with(View *view, const Problem *problem, const char *name, Field of_cells,
                const unsigned char *solid) {
    for (size_t at = 0; solid && at < field_count(of_cells); at++)
        if (solid[at])
            of_cells.values[at] = NAN;
    field_free(&view->shade);
    view->name = name;
    view->shade = problem->nz ? field_slice(of_cells, problem->slice) : of_cells;
    if (problem->nz)
        field_free(&of_cells);
}

View speed_view(const Problem *problem, const Field velocity[AXES], const unsigned char *solid) {
    const Size size = problem_size(problem);
    const int axes = problem->mesh.dimensions;
    const Field speed = field_of_size(size);
    View view = {0};
    for (int axis = 0; axis < axes; axis++)
        view.velocity[axis] = field_of_size(size);
    ON_ALL_CORES(problem->unknowns)
    for (size_t row = 0; row < speed.ny; row++)
        for (size_t i = 0; i < size.nx; i++) {
            double squares = 0;
            for (int axis = 0; axis < axes; axis++) {
                const double mean = (on_face(problem, velocity[axis], axis, row, i, false) +
                                     on_face(problem, velocity[axis], axis, row, i, true)) /
                                    2;
                AT(view.velocity[axis], row, i) = (real)mean;
                squares += mean * mean;
            }
            AT(speed, row, i) = (real)sqrt(squares);
        }
    shade_with(&view, problem, "speed", speed, solid);
    return view;
}

View flow_view(const Problem *problem, const State *state) {
    Field velocity[AXES] = {0};
    velocity[X_AXIS] = state->u, velocity[Y_AXIS] = state->v;
    View view = speed_view(problem, velocity, NULL);
    view.lines = stream_function(problem, state);
    return view;
}
