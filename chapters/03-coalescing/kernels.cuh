#pragma once

#include "common/cuda/helpers.cuh"

typedef struct {
    int nx, ny;
    size_t pitch; // values from the start of one row to the start of the next
} Grid;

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

// A thread of sweep_vector takes a patch of WIDTH columns and ROWS rows.
enum { WIDTH = 16 / sizeof(real), ROWS = 2 };

// Sixteen bytes that move in one instruction. Their address must be a multiple of 16.
typedef struct __align__(16) {
    real at[WIDTH];
} Vector;

// The new values of columns i to i + WIDTH - 1. The boundary and the padding keep their old ones.
__device__ Vector relax_vector(Vector south, Vector centre, Vector north, real west, real east,
                               int i, int nx) {
    Vector result;
    for (int n = 0; n < WIDTH; n++) {
        const real left = n > 0 ? centre.at[n - 1] : west;
        const real right = n < WIDTH - 1 ? centre.at[n + 1] : east;
        const bool interior = i + n >= 1 && i + n <= nx - 2;
        result.at[n] = interior ? (left + right + south.at[n] + north.at[n]) / 4 : centre.at[n];
    }
    return result;
}

__global__ void sweep_vector(real *__restrict__ next, const real *__restrict__ T, Grid grid) {
    const int i = thread_x() * WIDTH;
    if (i >= grid.nx)
        return;
    for (int j = 1 + thread_y() * ROWS; j <= grid.ny - 2; j += threads_in_y() * ROWS) {
        // Ask for every row before using any, so that the waits for them overlap.
        Vector rows[ROWS + 2];
        for (int r = 0; r < ROWS + 2; r++)
            rows[r] = *(const Vector *)&T[min(j - 1 + r, grid.ny - 1) * grid.pitch + i];

        for (int r = 0; r < ROWS && j + r <= grid.ny - 2; r++) {
            const size_t at = (j + r) * grid.pitch + i;
            *(Vector *)&next[at] = relax_vector(rows[r], rows[r + 1], rows[r + 2], T[at - 1],
                                                T[at + WIDTH], i, grid.nx);
        }
    }
}
