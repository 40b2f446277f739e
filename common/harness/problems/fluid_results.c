// What is reported and drawn of any fluid in motion.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/problems/flow.h"
#include "common/harness/problems/fluid.h"

static Field velocity_of(const Problem *problem, const State *state, int axis) {
    return state->fields[velocity_field(problem, axis)];
}

Values fluid_values(const Problem *problem, const State *state) {
    const Evolution *evolution = problem->evolution;
    const RowResults rows = row_results(state->p.ny);
    ON_ALL_CORES(problem->unknowns)
    for (size_t row = 0; row < state->p.ny; row++)
        for (size_t i = 0; i < problem->nx; i++) {
            double divergence = 0;
            for (int axis = 0; axis < fluid_of(problem)->axes; axis++)
                divergence +=
                    (on_face(problem, velocity_of(problem, state, axis), axis, row, i, true) -
                     on_face(problem, velocity_of(problem, state, axis), axis, row, i, false)) /
                    problem->mesh.axes[axis].spacing;
            rows.of[row] = larger(rows.of[row], fabs(divergence));
        }
    const Moment last = evolution->moments[evolution->count - 1];
    return (Values){{{"time", last.time},
                     {"energy", last.quantities[ENERGY]},
                     {"max_divergence", largest_of_rows(rows)}}};
}

// Central differences cannot follow a wave that is only a few cells long. A second difference is
// four times the height of a zigzag, and next to nothing for a wave that the grid resolves.
const char *fluid_doubt(const Problem *problem, const State *state) {
    (void)problem;
    const double MOST_ZIGZAG = 0.002; // of the energy
    double zigzag = 0;
    for (int f = X_AXIS; f <= Y_AXIS; f++) {
        const Field u = state->fields[f];
        for (size_t row = 0; row < u.ny; row++)
            for (size_t i = 1; i + 1 < u.nx; i++)
                zigzag += pow((AT(u, row, i - 1) - 2 * AT(u, row, i) + AT(u, row, i + 1)) / 4, 2);
    }
    const double share = zigzag / (field_sum_of_squares(state->u) + field_sum_of_squares(state->v));
    return share > MOST_ZIGZAG
               ? formatted(
                     "%.2g%% of the flow's energy is in zigzags from cell to cell, so the grid "
                     "is too coarse for it; raise --size",
                     100 * share)
               : NULL;
}

View fluid_view(const Problem *problem, const State *state) {
    const Field velocity[AXES] = {state->u, state->v, velocity_of(problem, state, Z_AXIS)};
    View view = speed_view(problem, velocity, fluid_of(problem)->solid);
    if (!problem->nz && fluid_of(problem)->enclosure == IN_A_BOX)
        view.lines = stream_function(problem, state);
    return view;
}

// Along x or y, by a central difference where there is room for one.
static double slope_of(Field field, const Problem *problem, int axis, size_t row, size_t i) {
    const Axis along = problem->mesh.axes[axis];
    const size_t index = axis == X_AXIS ? i : row % problem->ny,
                 stride = axis == X_AXIS ? 1 : field.nx;
    const size_t back = index > 0, on = index + 1 < along.cells, at = row * field.nx + i;
    return ratio_or_zero(field.values[at + on * stride] - field.values[at - back * stride],
                         (double)(back + on) * along.spacing);
}

// About the z axis.
View vorticity_view(const Problem *problem, const State *state) {
    View view = fluid_view(problem, state);
    const Field vorticity = field_of_size(problem_size(problem));
    ON_ALL_CORES(problem->unknowns)
    for (size_t row = 0; row < vorticity.ny; row++)
        for (size_t i = 0; i < vorticity.nx; i++)
            AT(vorticity, row, i) =
                (real)(slope_of(view.velocity[Y_AXIS], problem, X_AXIS, row, i) -
                       slope_of(view.velocity[X_AXIS], problem, Y_AXIS, row, i));
    shade_with(&view, problem, "vorticity", vorticity, fluid_of(problem)->solid);
    return view;
}
