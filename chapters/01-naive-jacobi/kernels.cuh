#pragma once

#include "common/cuda/kernel.cuh"

// Runs once for each point of the grid. Every block has one thread, so the block's number says
// which point.
__global__ void jacobi_sweep(real *next, const real *T, int nx, int ny) {
    const int at = blockIdx.x;
    const int j = at / nx, i = at % nx;
    if (j == 0 || j == ny - 1 || i == 0 || i == nx - 1)
        return; // the boundary keeps its temperature
    next[at] = (T[at - 1] + T[at + 1] + T[at - nx] + T[at + nx]) / 4;
}
