// Chapter 07's kernel, with two other ways to read the stored coefficients.
#pragma once

#include "layout.cuh"
#include "reduce.cuh"

typedef struct {
    const real *arrays[COEFFICIENTS];
    cudaTextureObject_t textures[COEFFICIENTS]; // views of the same six arrays
} Coefficients;

enum { TEXTURE, READ_ONLY };

// A texture's channels hold 32 bits at most, so a double is fetched as two halves.
__device__ real fetch(cudaTextureObject_t texture, int at) {
    if (sizeof(real) == sizeof(float))
        return tex1Dfetch<float>(texture, at);
    const int2 halves = tex1Dfetch<int2>(texture, at);
    return (real)__hiloint2double(halves.y, halves.x);
}

template <int PATH>
__device__ real coefficient(const Coefficients *c, int which, size_t at) {
    return PATH == TEXTURE ? fetch(c->textures[which], (int)at) : __ldg(&c->arrays[which][at]);
}

// Relaxes the cell in slot k of row j, and returns the square of its update.
template <int PATH>
__device__ real relax_cell(real *T, const Coefficients *c, Grid grid, int colour, int j, int k,
                           real omega) {
    const int i = column_of(colour, j, k);
    const size_t at = slot_of(grid, colour, j, k), other = slot_of(grid, 1 - colour, j, k);
    const real west = i > 0 ? T[other + i % 2 - 1] : 0;
    const real east = i < grid.nx - 1 ? T[other + i % 2] : 0;
    const real south = j > 0 ? T[other - grid.pitch] : 0;
    const real north = j < grid.ny - 1 ? T[other + grid.pitch] : 0;

    real a[COEFFICIENTS];
    for (int which = 0; which < COEFFICIENTS; which++)
        a[which] = coefficient<PATH>(c, which, at);
    const real inflow =
        a[A_WEST] * west + a[A_EAST] * east + a[A_SOUTH] * south + a[A_NORTH] * north;
    const real balanced = (inflow + a[B_CONSTANT]) / a[A_CENTRE];
    const real old = T[at], updated = old + omega * (balanced - old);
    T[at] = updated;
    return (updated - old) * (updated - old);
}

template <int PATH>
__global__ void relax_stored(real *T, Coefficients c, Grid grid, int colour, real omega,
                             double *total) {
    const int k = thread_x();
    double sum = 0;
    for (int j = thread_y(); j < grid.ny; j += threads_in_y())
        if (column_of(colour, j, k) < grid.nx)
            sum += relax_cell<PATH>(T, &c, grid, colour, j, k, omega);
    add_to_total(total, sum);
}
