#pragma once

#include "common/cuda/kernel.cuh"

// What a sweep needs besides the two fields. A struct reaches a kernel by value, like any argument.
typedef struct {
    int nx, ny;
    const unsigned char *fixed; // 1 where the temperature is held, the boundary included
    real omega;
} Plate;

__device__ void relax_point(real *next, const real *T, Plate plate, size_t at) {
    if (plate.fixed[at])
        return;
    const real mean = (T[at - 1] + T[at + 1] + T[at - plate.nx] + T[at + plate.nx]) / 4;
    next[at] = T[at] + plate.omega * (mean - T[at]);
}

// A block for each row, and in it a thread for each column.
__global__ void sweep_row_per_block(real *next, const real *T, Plate plate) {
    const size_t j = blockIdx.x, i = threadIdx.x;
    relax_point(next, T, plate, j * plate.nx + i);
}

// The field as one long line of points, cut into blocks of any size.
__global__ void sweep_flat(real *next, const real *T, Plate plate) {
    const size_t at = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (at < (size_t)plate.nx * plate.ny) // the last block may overhang the end
        relax_point(next, T, plate, at);
}
