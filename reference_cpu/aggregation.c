// Multigrid by merging cells, for a grid of any size.
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "reference_cpu/network.h"

enum { SWEEPS = 2 };

struct Tier {
    const Network *net;
    size_t mx, my;  // how many cells merge into one, each way
    Network merged; // its b takes the restricted residual
    Tier *below;
    Field eliminated; // on the coarsest only
};

// The resistance of half a cell, towards the middle of a whole block, adds to that of d.
static double lengthened(const Network *fine, size_t mx, size_t my, size_t j, size_t i) {
    const size_t last_j = j - j % my + my - 1, last_i = i - i % mx + mx - 1;
    const double d = AT(fine->d, j, i);
    if (d == 0 || last_j >= fine->d.ny || last_i >= fine->d.nx)
        return d;
    const double inner = fmax((double)(mx - 1) * AT(fine->cx, j, last_i),
                              (double)(my - 1) * AT(fine->cy, last_j, i));
    return inner > 0 ? 1 / (1 / d + 0.5 / inner) : d;
}

// A merged face is those that it replaces, side by side, over the greater distance.
static Network merge(const Network *fine, size_t mx, size_t my) {
    const size_t nx = fine->d.nx, ny = fine->d.ny;
    const Network coarse = network_create((Size){(nx + mx - 1) / mx, (ny + my - 1) / my, 0});
    for (size_t j = 0; j < ny; j++)
        for (size_t i = 0; i < nx; i++) {
            AT(coarse.d, j / my, i / mx) += (real)lengthened(fine, mx, my, j, i);
            if (i % mx == 0)
                AT(coarse.cx, j / my, i / mx) += AT(fine->cx, j, i) / (real)mx;
            if (j % my == 0)
                AT(coarse.cy, j / my, i / mx) += AT(fine->cy, j, i) / (real)my;
        }
    return coarse;
}

// Stretched cells merge along their short side only, until they are about square.
Tier *tiers_create(const Network *net, double dx, double dy, size_t coarsest) {
    const size_t nx = net->d.nx, ny = net->d.ny;
    Tier *tier = allocate(1, sizeof *tier);
    tier->net = net;
    if (nx <= coarsest && ny <= coarsest) {
        tier->eliminated = eliminate(net);
        return tier;
    }
    tier->mx = nx == 1 || (ny > 1 && 2 * dy * dy < dx * dx) ? 1 : 2;
    tier->my = ny == 1 || (nx > 1 && 2 * dx * dx < dy * dy) ? 1 : 2;
    tier->merged = merge(net, tier->mx, tier->my);
    tier->below =
        tiers_create(&tier->merged, dx * (double)tier->mx, dy * (double)tier->my, coarsest);
    return tier;
}

void tiers_free(Tier *tier) {
    if (!tier)
        return;
    tiers_free(tier->below);
    network_free(&tier->merged);
    field_free(&tier->eliminated);
    free(tier);
}

static void relax_colour(const Network *net, Field z, Field r, size_t colour) {
    ON_ALL_CORES(field_count(z))
    for (size_t j = 0; j < z.ny; j++)
        for (size_t i = (j + colour) % 2; i < z.nx; i += 2) {
            const double diagonal = network_diagonal(net, j, i);
            AT(z, j, i) =
                (real)(diagonal > 0 ? AT(z, j, i) + (AT(r, j, i) - outflow(net, z, j, i)) / diagonal
                                    : 0);
        }
}

static void clear(Field field) {
    for (size_t at = 0; at < field_count(field); at++)
        field.values[at] = 0;
}

// The way up is the mirror image of the way down, as conjugate gradients require.
void aggregation_cycle(const Tier *tier, Field z, Field r) {
    if (!tier->below) {
        substitute(tier->eliminated, z, r);
        return;
    }
    const size_t x_shift = tier->mx - 1, y_shift = tier->my - 1;
    const Field coarse_r = tier->merged.b;
    clear(z);
    clear(coarse_r);
    for (size_t half = 0; half < 2 * (size_t)SWEEPS; half++)
        relax_colour(tier->net, z, r, half % 2);
    for (size_t j = 0; j < z.ny; j++)
        for (size_t i = 0; i < z.nx; i++)
            AT(coarse_r, j >> y_shift, i >> x_shift) +=
                (real)(AT(r, j, i) - outflow(tier->net, z, j, i));

    Field coarse_z = field_create(coarse_r.nx, coarse_r.ny);
    aggregation_cycle(tier->below, coarse_z, coarse_r);
    for (size_t j = 0; j < z.ny; j++)
        for (size_t i = 0; i < z.nx; i++)
            AT(z, j, i) += AT(coarse_z, j >> y_shift, i >> x_shift);
    field_free(&coarse_z);
    for (size_t half = 2 * (size_t)SWEEPS; half-- > 0;)
        relax_colour(tier->net, z, r, half % 2);
}
