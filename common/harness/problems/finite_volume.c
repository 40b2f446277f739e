#include "common/harness/problems/finite_volume.h"

#include "common/harness/base/cores.h"

static real coefficient(const Problem *problem, int which, size_t j, size_t i) {
    const Balance cell = cell_balance(problem, j, i);
    const double all[COEFFICIENTS] = {cell.aW, cell.aE, cell.aS, cell.aN, cell.aP, cell.b};
    return (real)all[which];
}

// The material is uniform, so only the two ends of a row differ from its middle.
void assemble_coefficient(const Problem *problem, int which, Field field) {
    ON_ALL_CORES(field_count(field))
    for (size_t j = 0; j < field.ny; j++) {
        const real middle = coefficient(problem, which, j, field.nx / 2);
        for (size_t i = 0; i < field.nx; i++)
            AT(field, j, i) = middle;
        AT(field, j, 0) = coefficient(problem, which, j, 0);
        AT(field, j, field.nx - 1) = coefficient(problem, which, j, field.nx - 1);
    }
}

// Only ratios of conductances matter, so they are scaled to add up to 1 round an inner cell. Taking
// the smaller from the larger makes that sum exact, where a rounded one would leak heat.
Material material_of(const Problem *problem) {
    const double ax = conductance_x(problem), ay = conductance_y(problem);
    const real major = (real)(larger(ax, ay) / (2 * (ax + ay))), minor = (real)0.5 - major;
    const Edges e = problem->edges;
    return (Material){.ax = ax > ay ? major : minor,
                      .ay = ax > ay ? minor : major,
                      .wall = problem->layout == CELLS ? 2 : 1,
                      .left = (real)e.left,
                      .right = (real)e.right,
                      .bottom = (real)e.bottom,
                      .top = (real)e.top};
}
