#pragma once

#include "layout.cuh"

// Six arrays, each with a value for every cell.
typedef struct {
    const real *aW, *aE, *aS, *aN, *aP, *b;
} Coefficients;

// Relaxes the cell in slot k of row j, whose coefficients are at index n.
__device__ void relax_cell(real *T, Coefficients c, size_t n, Grid grid, int colour, int j, int k,
                           real omega) {
    const int i = column_of(colour, j, k);
    const size_t at = slot_of(grid, colour, j, k), other = slot_of(grid, 1 - colour, j, k);
    const real west = i > 0 ? T[other + i % 2 - 1] : 0;
    const real east = i < grid.nx - 1 ? T[other + i % 2] : 0;
    const real south = j > 0 ? T[other - grid.pitch] : 0;
    const real north = j < grid.ny - 1 ? T[other + grid.pitch] : 0;

    const real inflow = c.aW[n] * west + c.aE[n] * east + c.aS[n] * south + c.aN[n] * north;
    const real balanced = (inflow + c.b[n]) / c.aP[n];
    T[at] += omega * (balanced - T[at]);
}

// The temperatures are split. The coefficients are still whole, in rows twice as long.
__global__ void relax_split_field(real *T, Coefficients c, Grid grid, int colour, real omega) {
    const int k = thread_x();
    for (int j = thread_y(); j < grid.ny; j += threads_in_y()) {
        const int i = column_of(colour, j, k);
        if (i < grid.nx)
            relax_cell(T, c, 2 * grid.pitch * j + i, grid, colour, j, k, omega);
    }
}

// The coefficients are split too, so a cell has the same index in all seven arrays.
__global__ void relax_colour(real *T, Coefficients c, Grid grid, int colour, real omega) {
    const int k = thread_x();
    for (int j = thread_y(); j < grid.ny; j += threads_in_y())
        if (column_of(colour, j, k) < grid.nx)
            relax_cell(T, c, slot_of(grid, colour, j, k), grid, colour, j, k, omega);
}
