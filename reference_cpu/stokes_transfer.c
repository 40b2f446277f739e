// Restriction and prolongation on a staggered grid. v is u with the two directions exchanged, so
// both are written for a velocity by its index along its own direction, and across it.
#include "common/harness/base/cores.h"
#include "reference_cpu/stokes.h"

typedef struct {
    real *values;
    long faces, cells;    // how many there are along, and across
    size_t along, across; // the strides
} Velocity;

static Velocity as_u(Field u) {
    return (Velocity){u.values, (long)u.nx, (long)u.ny, 1, u.nx};
}

static Velocity as_v(Field v) {
    return (Velocity){v.values, (long)v.ny, (long)v.nx, v.nx, 1};
}

static real *at(Velocity w, long face, long cell) {
    return &w.values[(size_t)face * w.along + (size_t)cell * w.across];
}

// Weights 1, 2, 1 along and 1, 1 across. Past an open end lies the mirror image of what is inside.
static void restrict_velocity(Velocity coarse, Velocity fine, bool open_ends) {
    const long first = open_ends ? 0 : 1;
    ON_ALL_CORES((size_t)(fine.cells * fine.faces))
    for (long cell = 0; cell < coarse.cells; cell++)
        for (long face = first; face < coarse.faces - first; face++) {
            const long before = face > 0 ? 2 * face - 1 : 1;
            const long after = face < coarse.faces - 1 ? 2 * face + 1 : before;
            double sum = 0;
            for (long half = 2 * cell; half < 2 * cell + 2; half++)
                sum += *at(fine, before, half) + 2 * *at(fine, 2 * face, half) +
                       *at(fine, after, half);
            *at(coarse, face, cell) = (real)(sum / 8);
        }
}

State restrict_flow(const State *fine, bool open) {
    const State coarse = stokes_zeros(fine->p.nx / 2, fine->p.ny / 2);
    restrict_velocity(as_u(coarse.u), as_u(fine->u), open);
    restrict_velocity(as_v(coarse.v), as_v(fine->v), false);
    for (size_t j = 0; j < fine->p.ny; j++)
        for (size_t i = 0; i < fine->p.nx; i++)
            AT(coarse.p, j / 2, i / 2) += AT(fine->p, j, i) / 4;
    return coarse;
}

// Bilinear. Beyond the sides the coarse values are reflected, and multiplied by `reflection`.
static void prolong_velocity(Velocity fine, Velocity coarse, double reflection) {
    ON_ALL_CORES((size_t)(fine.cells * fine.faces))
    for (long cell = 0; cell < fine.cells; cell++)
        for (long face = 0; face < fine.faces; face++) {
            const long near = cell / 2, far = cell % 2 ? near + 1 : near - 1;
            const bool outside = far < 0 || far == coarse.cells;
            double sum = 0;
            for (long side = 0; side < 2; side++) {
                const double here = *at(coarse, (face + side) / 2, near);
                sum += 0.75 * here +
                       0.25 * (outside ? reflection * here : *at(coarse, (face + side) / 2, far));
            }
            *at(fine, face, cell) += (real)(sum / 2);
        }
}

void prolong_flow(const Stokes *fine, const Stokes *coarse) {
    prolong_velocity(as_u(fine->u), as_u(coarse->u), -1);
    prolong_velocity(as_v(fine->v), as_v(coarse->v), fine->open ? 1 : -1);
    for (size_t j = 0; j < fine->p.ny; j++)
        for (size_t i = 0; i < fine->p.nx; i++)
            AT(fine->p, j, i) += AT(coarse->p, j / 2, i / 2);
}
