// The discrete Stokes equations on one staggered grid, in differential form.
#pragma once

#include "common/harness/problems/flow.h"
#include "common/harness/solve/method.h"

typedef struct {
    Field u, v, p;
    Field fx, fy, g; // the force, and what the divergence should be. Zero if without values
    double h, mu, lid, inlet;
    bool open;
    Field ghosts; // two columns: p beyond the left and right ends. Without values, they follow p
} Stokes;

// What is left over in one equation, and how fast that falls as its own unknown rises.
typedef struct {
    double residual, diagonal;
} Equation;

static inline double value_or_zero(Field field, size_t j, size_t i) {
    return field.values ? AT(field, j, i) : 0;
}

// The unknown u in a row are those from first_u() to nx - first_u().
static inline size_t first_u(const Stokes *s) {
    return s->open ? 0 : 1;
}

// Adds the drag of something that moves at `other`, and is 1 / `nearness` cells away.
static inline void add_drag(Equation *e, double own, double other, double nearness) {
    e->residual += nearness * (other - own);
    e->diagonal += nearness;
}

static inline Equation momentum(const Stokes *s, Equation drag, double force, double p_rise) {
    const double stiffness = s->mu / (s->h * s->h);
    return (Equation){force + stiffness * drag.residual - p_rise / s->h, stiffness * drag.diagonal};
}

// The pressure that puts `inlet` on the left end of row j (side 0), or zero on its right (side 1).
static inline double ghost_wanted(const Stokes *s, size_t j, size_t side) {
    return side == 0 ? 2 * s->inlet - AT(s->p, j, 0) : -AT(s->p, j, s->p.nx - 1);
}

static inline double ghost(const Stokes *s, size_t j, size_t side) {
    return s->ghosts.values ? AT(s->ghosts, j, side) : ghost_wanted(s, j, side);
}

static inline Equation u_equation(const Stokes *s, size_t j, size_t i) {
    const Field u = s->u;
    const double own = AT(u, j, i);
    const bool left = i == 0, right = i + 1 == u.nx, bottom = j == 0, top = j + 1 == u.ny;
    Equation drag = {0, 0};
    if (!left)
        add_drag(&drag, own, AT(u, j, i - 1), 1);
    if (!right)
        add_drag(&drag, own, AT(u, j, i + 1), 1);
    add_drag(&drag, own, bottom ? 0 : AT(u, j - 1, i), bottom ? 2 : 1);
    add_drag(&drag, own, top ? s->lid : AT(u, j + 1, i), top ? 2 : 1);
    const double behind = left ? ghost(s, j, 0) : AT(s->p, j, i - 1);
    const double ahead = right ? ghost(s, j, 1) : AT(s->p, j, i);
    return momentum(s, drag, value_or_zero(s->fx, j, i), ahead - behind);
}

static inline Equation v_equation(const Stokes *s, size_t j, size_t i) {
    const Field v = s->v;
    const double own = AT(v, j, i), side = s->open ? 0 : 2;
    const bool left = i == 0, right = i + 1 == v.nx;
    Equation drag = {0, 0};
    add_drag(&drag, own, left ? 0 : AT(v, j, i - 1), left ? side : 1);
    add_drag(&drag, own, right ? 0 : AT(v, j, i + 1), right ? side : 1);
    add_drag(&drag, own, AT(v, j - 1, i), 1);
    add_drag(&drag, own, AT(v, j + 1, i), 1);
    return momentum(s, drag, value_or_zero(s->fy, j, i), AT(s->p, j, i) - AT(s->p, j - 1, i));
}

static inline double continuity_residual(const Stokes *s, size_t j, size_t i) {
    const double du = AT(s->u, j, i + 1) - AT(s->u, j, i), dv = AT(s->v, j + 1, i) - AT(s->v, j, i);
    return value_or_zero(s->g, j, i) - (du + dv) / s->h;
}

// stokes.c
Stokes stokes_of(const Problem *problem, const State *state);
State stokes_zeros(size_t nx, size_t ny);
State stokes_residuals(const Stokes *s); // 0 on the walls. The caller frees them
// One red-black sweep of u, and one of v. Each moves by omega times its residual over `diagonal`,
// or over its own diagonal if that is 0. Returns the largest residual met.
double sweep_velocities(const Stokes *s, double omega, double diagonal);

// stokes_transfer.c. A coarse cell is four fine ones.
State restrict_flow(const State *fine, bool open);
void prolong_flow(const Stokes *fine, const Stokes *coarse);

// distributive.c
void sweep_distributive(const Stokes *s);
void solve_two_by_two(const Stokes *s);
