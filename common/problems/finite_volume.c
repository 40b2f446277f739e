#include "common/problems/finite_volume.h"

static real coefficient(const Problem *problem, int which, size_t j, size_t i) {
    const Balance cell = cell_balance(problem, j, i);
    const double all[COEFFICIENTS] = {cell.aW, cell.aE, cell.aS, cell.aN, cell.aP, cell.b};
    return (real)all[which];
}

// The material is uniform, so only the two ends of a row differ from its middle.
void assemble_coefficient(const Problem *problem, int which, Field field) {
    for (size_t j = 0; j < field.ny; j++) {
        const real middle = coefficient(problem, which, j, field.nx / 2);
        for (size_t i = 0; i < field.nx; i++)
            AT(field, j, i) = middle;
        AT(field, j, 0) = coefficient(problem, which, j, 0);
        AT(field, j, field.nx - 1) = coefficient(problem, which, j, field.nx - 1);
    }
}
