// Distributive Gauss-Seidel, and the direct solve of the grid that is too small to need it.
#include "common/harness/base/cores.h"
#include "common/harness/base/dense.h"
#include "reference_cpu/stokes.h"

// phi in a cell, or just outside: level with the inside at a wall, and opposite at an open end.
static double phi_at(const Stokes *s, Field phi, long j, long i) {
    const long row = j < 0 ? 0 : j == (long)phi.ny ? j - 1 : j;
    const long column = i < 0 ? 0 : i == (long)phi.nx ? i - 1 : i;
    return (s->open && column != i ? -1 : 1) * AT(phi, row, column);
}

static Equation laplacian_of(const Stokes *s, Field phi, long j, long i) {
    const double sum = phi_at(s, phi, j, i - 1) + phi_at(s, phi, j, i + 1) +
                       phi_at(s, phi, j - 1, i) + phi_at(s, phi, j + 1, i);
    const int ends = (i == 0) + (i + 1 == (long)phi.nx), walls = (j == 0) + (j + 1 == (long)phi.ny);
    const double h2 = s->h * s->h;
    return (Equation){(sum - 4 * AT(phi, j, i)) / h2, (4 - walls + (s->open ? ends : -ends)) / h2};
}

void sweep_distributive(const Stokes *s) {
    const long nx = (long)s->p.nx, ny = (long)s->p.ny;
    sweep_velocities(s, 1, 0);

    Field phi = field_create(s->p.nx, s->p.ny);
    for (long colour = 0; colour < 2; colour++)
        ON_ALL_CORES(field_count(phi))
    for (long j = 0; j < ny; j++)
        for (long i = (j + colour) % 2; i < nx; i += 2) {
            const Equation e = laplacian_of(s, phi, j, i);
            AT(phi, j, i) = (real)((e.residual - continuity_residual(s, j, i)) / e.diagonal);
        }

    ON_ALL_CORES(field_count(phi))
    for (long j = 0; j < ny; j++) {
        for (long i = 0; i <= nx; i++)
            AT(s->u, j, i) += (real)((phi_at(s, phi, j, i) - phi_at(s, phi, j, i - 1)) / s->h);
        for (long i = 0; i < nx; i++) {
            AT(s->v, j, i) += (real)((phi_at(s, phi, j, i) - phi_at(s, phi, j - 1, i)) / s->h);
            AT(s->p, j, i) += (real)(s->mu * laplacian_of(s, phi, j, i).residual);
        }
    }
    field_free(&phi);
}

enum { MOST_UNKNOWNS = 12 };

// Lists the unknowns of a 2x2 grid and their residuals. In a closed box the pressure is free to
// float, so each cell's equation also asks that its mean be zero.
static size_t list_equations(const Stokes *s, real **unknowns, double *residuals) {
    size_t n = 0;
    for (size_t j = 0; j < 2; j++) {
        for (size_t i = first_u(s); i <= 2 - first_u(s); i++, n++)
            unknowns[n] = &AT(s->u, j, i), residuals[n] = u_equation(s, j, i).residual / s->mu;
        unknowns[n] = &AT(s->v, 1, j), residuals[n++] = v_equation(s, 1, j).residual / s->mu;
        for (size_t i = 0; i < 2; i++, n++) {
            unknowns[n] = &AT(s->p, j, i);
            residuals[n] = continuity_residual(s, j, i) - (s->open ? 0 : field_sum(s->p) / s->mu);
        }
    }
    return n;
}

// The matrix's columns are the residuals that each unknown leaves alone in a still, unforced box.
void solve_two_by_two(const Stokes *s) {
    real *unknowns[MOST_UNKNOWNS];
    double matrix[MOST_UNKNOWNS * MOST_UNKNOWNS], r[MOST_UNKNOWNS];
    State zeros = stokes_zeros(2, 2);
    const Stokes still = {zeros.u, zeros.v, zeros.p, .h = s->h, .mu = s->mu, .open = s->open};
    const size_t n = list_equations(&still, unknowns, r);
    for (size_t column = 0; column < n; column++) {
        *unknowns[column] = 1;
        list_equations(&still, unknowns, r);
        *unknowns[column] = 0;
        for (size_t row = 0; row < n; row++)
            matrix[row * n + column] = -r[row];
    }
    state_free(&zeros);

    list_equations(s, unknowns, r);
    solve_dense(matrix, r, n, 1);
    for (size_t k = 0; k < n; k++)
        *unknowns[k] += (real)r[k];
}
