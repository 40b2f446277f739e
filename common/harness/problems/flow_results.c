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

View flow_view(const Problem *problem, const State *state) {
    const size_t nx = problem->nx, ny = problem->ny;
    const Field speed = field_create(nx, ny), along_x = field_create(nx, ny),
                along_y = field_create(nx, ny);
    ON_ALL_CORES(nx * ny)
    for (size_t j = 0; j < ny; j++)
        for (size_t i = 0; i < nx; i++) {
            const real u = (AT(state->u, j, i) + AT(state->u, j, i + 1)) / 2;
            const real v = (AT(state->v, j, i) + AT(state->v, j + 1, i)) / 2;
            AT(along_x, j, i) = u;
            AT(along_y, j, i) = v;
            AT(speed, j, i) = (real)sqrt(u * u + v * v);
        }
    return (View){.shade = speed,
                  .name = "speed",
                  .lines = stream_function(problem, state),
                  .velocity = {along_x, along_y}};
}
