#pragma once

#include "common/cuda/kernel.cuh"

typedef struct {
    int nx, ny;
    size_t pitch; // values from the start of one row to the start of the next
} Grid;

enum { RED, BLACK };

// Six arrays, each with a value for every cell.
typedef struct {
    const real *aW, *aE, *aS, *aN, *aP, *b;
} Coefficients;

// Beyond the edge the coefficient is 0, but the neighbour must still not be read.
__device__ void relax_cell(real *T, Coefficients c, Grid grid, int j, int i, real omega) {
    const size_t at = j * grid.pitch + i;
    const real west = i > 0 ? T[at - 1] : 0;
    const real east = i < grid.nx - 1 ? T[at + 1] : 0;
    const real south = j > 0 ? T[at - grid.pitch] : 0;
    const real north = j < grid.ny - 1 ? T[at + grid.pitch] : 0;

    const real inflow = c.aW[at] * west + c.aE[at] * east + c.aS[at] * south + c.aN[at] * north;
    const real balanced = (inflow + c.b[at]) / c.aP[at];
    T[at] += omega * (balanced - T[at]);
}

// A thread for every cell. Those of the other colour do nothing.
__global__ void relax_colour(real *T, Coefficients c, Grid grid, int colour, real omega) {
    const int i = thread_x();
    for (int j = thread_y(); j < grid.ny; j += threads_in_y())
        if (i < grid.nx && (i + j) % 2 == colour)
            relax_cell(T, c, grid, j, i, omega);
}
