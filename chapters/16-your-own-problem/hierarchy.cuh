// The preconditioner: its levels, and the V cycle over them.
#pragma once

#include "coarsest.cuh"
#include "smooth.cuh"

enum { MAX_LEVELS = 62, SWEEPS = 2 };

// The finest level's z and r belong to the solver.
typedef struct {
    int count;
    Level<float> levels[MAX_LEVELS];
    Merge merges[MAX_LEVELS]; // from each level to the next
    real *z[MAX_LEVELS], *r[MAX_LEVELS];
    real *factors;
    dim3 block;
} Hierarchy;

// A smoother cannot smooth along the weak direction of a stretched cell, so we do not coarsen
// there.
static Merge merge_for(Grid grid, double dx, double dy) {
    const bool only_x = grid.ny == 1 || (grid.nx > 1 && 2 * dx * dx < dy * dy);
    const bool only_y = grid.nx == 1 || (grid.ny > 1 && 2 * dy * dy < dx * dx);
    const Merge merge = {only_y ? 1 : 2, only_x ? 1 : 2};
    return merge;
}

// A merged cell's centre is half a fine cell further from a known temperature, so that much more
// material lies in series with d. A cell at the end of an odd side has no partner, and stays put.
static double from_merged_centre(const Network *fine, Merge merge, size_t j, size_t i) {
    const double d = AT(fine->d, j, i);
    const size_t last_row = merge.y == 2 ? j | 1 : j; // of those that merge
    const size_t last_column = merge.x == 2 ? i | 1 : i;
    if (d == 0 || last_row == fine->d.ny || last_column == fine->d.nx)
        return d;
    const double across_x = merge.x == 2 ? AT(fine->cx, j, last_column) : 0;
    const double across_y = merge.y == 2 ? AT(fine->cy, last_row, i) : 0;
    const double half = 2 * fmax(across_x, across_y); // the conductance of half a fine cell
    return half > 0 ? d * half / (d + half) : d;
}

// Faces side by side add up, and twice the distance conducts half as well.
static Network coarsen(const Network *fine, Merge merge) {
    const Network coarse =
        network_create(Size{divide_up(fine->d.nx, merge.x), divide_up(fine->d.ny, merge.y), 0});
    ON_ALL_CORES(field_count(fine->d))
    for (size_t J = 0; J < coarse.d.ny; J++)
        for (size_t j = J * merge.y; j < (J + 1) * merge.y && j < fine->d.ny; j++)
            for (size_t i = 0; i < fine->d.nx; i++) {
                const size_t I = merged((int)i, merge.x);
                const bool is_on_left = i == I * merge.x, is_on_bottom = j == J * merge.y;
                AT(coarse.cx, J, I) += is_on_left ? AT(fine->cx, j, i) / merge.x : 0;
                AT(coarse.cy, J, I) += is_on_bottom ? AT(fine->cy, j, i) / merge.y : 0;
                AT(coarse.d, J, I) += from_merged_centre(fine, merge, j, i);
            }
    return coarse;
}

static void add_levels(Hierarchy *h, const Network *net, double dx, double dy, int coarsest,
                       double scale) {
    const int l = h->count++;
    const Grid grid = grid_of(net->d);
    h->levels[l] = level_create<float>(net, scale);
    if (l > 0) {
        h->z[l] = device_zeros(slot_count(grid));
        h->r[l] = device_zeros(slot_count(grid));
    }
    if (grid.nx <= coarsest && grid.ny <= coarsest) {
        h->factors = upload_factors(net, scale);
        return;
    }
    const Merge merge = merge_for(grid, dx, dy);
    h->merges[l] = merge;
    Network coarse = coarsen(net, merge);
    add_levels(h, &coarse, dx * merge.x, dy * merge.y, coarsest, scale);
    network_free(&coarse);
}

// Conjugate gradients choose their own step, so the cycle may be off by any constant factor. We
// pick one that keeps the conductances within a float's range.
static Hierarchy hierarchy_create(const Problem *problem, const Settings *settings) {
    const Network *net = network_of(problem);
    const double total = field_sum(net->cx) + field_sum(net->cy) + field_sum(net->d);
    Hierarchy h = {};
    h.block = block_of(settings);
    const double dy = problem->dy * sqrt(net->anisotropy); // a poor conductor is like a long cell
    add_levels(&h, net, problem->dx, dy, (int)settings->coarsest_side, 1e30 / total);
    return h;
}

static void hierarchy_free(const Hierarchy *h) {
    for (int l = 0; l < h->count; l++) {
        device_free(h->levels[l].cx);
        device_free(h->z[l]);
        device_free(h->r[l]);
    }
    device_free(h->factors);
}

// Red and black on the way down, and black and red on the way up.
static void cycle(const Hierarchy *h, int l, real *z, const real *r) {
    const Level<float> level = h->levels[l];
    if (l == h->count - 1) {
        solve_coarsest<<<1, level.grid.nx>>>(z, level, r, h->factors);
        return;
    }
    const Grid coarse = h->levels[l + 1].grid;
    const dim3 block = h->block, blocks = blocks_for(level.grid, block);
    const dim3 coarse_blocks = grid_for(coarse.nx, coarse.ny, block, MAX_GRID_Y);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        const real *others = sweep == 0 ? NULL : z; // z starts from zero
        relax_colour<<<blocks, block>>>(z, level, r, others, RED);
        relax_colour<<<blocks, block>>>(z, level, r, z, BLACK);
    }
    restrict_residual<<<coarse_blocks, block>>>(h->r[l + 1], coarse, h->merges[l], level, z, r);
    cycle(h, l + 1, h->z[l + 1], h->r[l + 1]);
    prolong_and_add<<<blocks, block>>>(z, level.grid, h->merges[l], h->z[l + 1], coarse);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        relax_colour<<<blocks, block>>>(z, level, r, z, BLACK);
        relax_colour<<<blocks, block>>>(z, level, r, z, RED);
    }
}
