#pragma once

#include "layout.cuh"
#include "reduce.cuh"

// Six arrays, each with a value for every cell, split like the temperatures.
typedef struct {
    const real *aW, *aE, *aS, *aN, *aP, *b;
} Coefficients;

// Relaxes the cell in slot k of row j, and returns the square of its update.
__device__ real relax_cell(real *T, Coefficients c, Grid grid, int colour, int j, int k,
                           real omega) {
    const int i = column_of(colour, j, k);
    const size_t at = slot_of(grid, colour, j, k), other = slot_of(grid, 1 - colour, j, k);
    const real west = i > 0 ? T[other + i % 2 - 1] : 0;
    const real east = i < grid.nx - 1 ? T[other + i % 2] : 0;
    const real south = j > 0 ? T[other - grid.pitch] : 0;
    const real north = j < grid.ny - 1 ? T[other + grid.pitch] : 0;

    const real inflow = c.aW[at] * west + c.aE[at] * east + c.aS[at] * south + c.aN[at] * north;
    const real balanced = (inflow + c.b[at]) / c.aP[at];
    const real old = T[at], updated = old + omega * (balanced - old);
    T[at] = updated;
    return (updated - old) * (updated - old);
}

// Relaxes all of this thread's cells, and returns the sum of their squared updates.
__device__ double relax_own_cells(real *T, Coefficients c, Grid grid, int colour, real omega) {
    const int k = thread_x();
    double sum = 0;
    for (int j = thread_y(); j < grid.ny; j += threads_in_y())
        if (column_of(colour, j, k) < grid.nx)
            sum += relax_cell(T, c, grid, colour, j, k, omega);
    return sum;
}

// Leaves a square for every cell.
__global__ void relax_and_store(real *T, Coefficients c, Grid grid, int colour, real omega,
                                real *squares) {
    const int k = thread_x();
    for (int j = thread_y(); j < grid.ny; j += threads_in_y())
        if (column_of(colour, j, k) < grid.nx)
            squares[slot_of(grid, colour, j, k)] = relax_cell(T, c, grid, colour, j, k, omega);
}

// Leaves a sum for every block.
__global__ void relax_and_sum(real *T, Coefficients c, Grid grid, int colour, real omega,
                              double *sums) {
    const double sum = tree_sum(relax_own_cells(T, c, grid, colour, omega));
    if (thread_in_block() == 0)
        sums[blockIdx.y * gridDim.x + blockIdx.x] = sum;
}
