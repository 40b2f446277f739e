#pragma once

#include "common/cuda/kernel.cuh"

// One grid of the hierarchy, with n by n points.
typedef struct {
    int n;
    size_t pitch;
    real h2;     // the square of the spacing
    real *u, *f; // laplacian(u) = f
    real *r;     // the residual, on its way to the next level
} Level;

static inline __device__ bool is_inner(Level level, int j, int i) {
    return j >= 1 && j <= level.n - 2 && i >= 1 && i <= level.n - 2;
}

// Neighbouring values are close, so their differences are exact. Their sum, less 4u, would not be.
static inline __device__ real laplacian_h2(Level level, size_t at) {
    const real *u = level.u, centre = u[at];
    return (u[at - 1] - centre) + (u[at + 1] - centre) + (u[at - level.pitch] - centre) +
           (u[at + level.pitch] - centre);
}

static inline __device__ real residual_at(Level level, size_t at) {
    return level.f[at] - laplacian_h2(level, at) / level.h2;
}
