// A cell's SOR update, as weights on its four neighbours.
#pragma once

#include "passes.cuh"

typedef struct {
    real west, east, south, north;
    real omega; // 0 for a cell that must keep its value
} Weights;

// The ring holds the edges' temperatures, so an edge is a neighbour behind a face that conducts
// more.
static inline __device__ Weights weights_of(const Pass *pass, int j, int i) {
    const Material m = pass->material;
    const Grid grid = pass->grid;
    const real aW = i == 1 ? m.wall * m.ax : m.ax, aE = i == grid.nx - 2 ? m.wall * m.ax : m.ax;
    const real aS = j == 1 ? m.wall * m.ay : m.ay, aN = j == grid.ny - 2 ? m.wall * m.ay : m.ay;
    const real share = 1 / ((aW + aE) + (aS + aN));
    const Weights w = {aW * share, aE * share, aS * share, aN * share,
                       is_inner(j, grid.ny) && is_inner(i, grid.nx) ? pass->omega : 0};
    return w;
}

// Five multiply-adds. In the register kernel `north` is the last value to be ready, so it goes
// last.
static inline __device__ real relaxed(Weights w, real centre, real west, real east, real south,
                                      real north) {
    return centre +
           w.omega * (w.west * west - centre + w.east * east + w.south * south + w.north * north);
}
