#include "reference_cpu/stokes.h"

#include <math.h>

#include "common/harness/base/cores.h"

Stokes stokes_of(const Problem *problem, const State *state) {
    const Flow *flow = flow_of(problem);
    return (Stokes){.u = state->u,
                    .v = state->v,
                    .p = state->p,
                    .fx = flow->force_x,
                    .fy = flow->force_y,
                    .h = problem->dx,
                    .mu = flow->viscosity,
                    .lid = flow->lid,
                    .inlet = flow->inlet,
                    .open = flow->open};
}

State stokes_zeros(size_t nx, size_t ny) {
    return flow_start(&(Problem){.nx = nx, .ny = ny});
}

State stokes_residuals(const Stokes *s) {
    const size_t nx = s->p.nx, ny = s->p.ny;
    const State r = stokes_zeros(nx, ny);
    ON_ALL_CORES(nx * ny)
    for (size_t j = 0; j < ny; j++) {
        for (size_t i = first_u(s); i <= nx - first_u(s); i++)
            AT(r.u, j, i) = (real)u_equation(s, j, i).residual;
        for (size_t i = 0; j > 0 && i < nx; i++)
            AT(r.v, j, i) = (real)v_equation(s, j, i).residual;
        for (size_t i = 0; i < nx; i++)
            AT(r.p, j, i) = (real)continuity_residual(s, j, i);
    }
    return r;
}

static double relax(real *value, Equation equation, double omega, double diagonal) {
    *value += (real)(omega * equation.residual / (diagonal != 0 ? diagonal : equation.diagonal));
    return fabs(equation.residual);
}

double sweep_velocities(const Stokes *s, double omega, double diagonal) {
    const size_t nx = s->p.nx, ny = s->p.ny, first = first_u(s);
    const RowResults rows = row_results(ny);
    for (size_t colour = 0; colour < 2; colour++)
        ON_ALL_CORES(nx * ny)
    for (size_t j = 0; j < ny; j++)
        for (size_t i = first + (first + j + colour) % 2; i <= nx - first; i += 2)
            rows.of[j] =
                larger(rows.of[j], relax(&AT(s->u, j, i), u_equation(s, j, i), omega, diagonal));
    for (size_t colour = 0; colour < 2; colour++)
        ON_ALL_CORES(nx * ny)
    for (size_t j = 1; j < ny; j++)
        for (size_t i = (j + colour) % 2; i < nx; i += 2)
            rows.of[j] =
                larger(rows.of[j], relax(&AT(s->v, j, i), v_equation(s, j, i), omega, diagonal));
    return largest_of_rows(rows);
}
