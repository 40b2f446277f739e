#pragma once

#include "common/cuda/kernel.cuh"
#include "common/cuda/pitched.cuh"

__device__ void relax_point(real *next, const real *T, Grid grid, int j, int i) {
    if (j < 1 || j > grid.ny - 2 || i < 1 || i > grid.nx - 2)
        return;
    const size_t at = j * grid.pitch + i;
    next[at] = (T[at - 1] + T[at + 1] + T[at - grid.pitch] + T[at + grid.pitch]) / 4;
}

// Neighbouring threads take neighbouring rows, so their addresses lie a whole pitch apart.
__global__ void sweep_strided(real *__restrict__ next, const real *__restrict__ T, Grid grid) {
    const int j = thread_x();
    for (int i = thread_y(); i < grid.nx; i += threads_in_y())
        relax_point(next, T, grid, j, i);
}

// Neighbouring threads take neighbouring columns, so their addresses lie side by side.
__global__ void sweep_coalesced(real *__restrict__ next, const real *__restrict__ T, Grid grid) {
    const int i = thread_x();
    for (int j = thread_y(); j < grid.ny; j += threads_in_y())
        relax_point(next, T, grid, j, i);
}

enum { WIDTH = 16 / sizeof(real) };

// Sixteen bytes that move in one instruction. Their address must be a multiple of 16.
typedef struct __align__(16) {
    real at[WIDTH];
} Vector;

// Relaxes columns i to i + WIDTH - 1 of row j. The boundary and the padding keep their values.
__device__ void relax_vector(real *next, const real *T, Grid grid, int j, int i) {
    const size_t at = j * grid.pitch + i;
    const Vector south = *(const Vector *)&T[at - grid.pitch];
    const Vector centre = *(const Vector *)&T[at];
    const Vector north = *(const Vector *)&T[at + grid.pitch];
    const real before = T[at - 1], after = T[at + WIDTH];

    Vector result;
    for (int n = 0; n < WIDTH; n++) {
        const real west = n > 0 ? centre.at[n - 1] : before;
        const real east = n < WIDTH - 1 ? centre.at[n + 1] : after;
        const bool inner = i + n >= 1 && i + n <= grid.nx - 2;
        result.at[n] = inner ? (west + east + south.at[n] + north.at[n]) / 4 : centre.at[n];
    }
    *(Vector *)&next[at] = result;
}

// Neighbouring threads take neighbouring vectors.
__global__ void sweep_vector(real *__restrict__ next, const real *__restrict__ T, Grid grid) {
    const int i = thread_x() * WIDTH;
    if (i < grid.nx)
        for (int j = 1 + thread_y(); j <= grid.ny - 2; j += threads_in_y())
            relax_vector(next, T, grid, j, i);
}
