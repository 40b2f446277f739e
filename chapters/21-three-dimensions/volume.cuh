// A volume in device memory, and what every kernel of this chapter is given.
#pragma once

#include "common/cuda/kernel.cuh"

// Point (i, j, k) lies at k * plane + j * pitch + i.
typedef struct {
    int nx, ny, nz;
    size_t pitch, plane;
} Volume;

// A pass reads T and writes `next`. Its last sweep's largest update goes into *largest, if given.
typedef struct {
    real *next;
    const real *T;
    Volume volume;
    double *largest;
} Pass;

// The six faces are fixed.
static inline __device__ bool is_inner(int index, int count) {
    return index >= 1 && index <= count - 2;
}

// Dividing is slow, and a sixth is no power of two, so the compiler will not make this change
// itself.
static inline __device__ real sixth_of(real sum) {
    return sum * (real)(1.0 / 6);
}

static inline __device__ real mean_of_six(real west, real east, real south, real north, real below,
                                          real above) {
    return sixth_of(west + east + south + north + below + above);
}

// Enough blocks for nx by ny by nz threads, as far as a launch allows. Kernels loop over the rest.
static inline dim3 blocks_for(size_t nx, size_t ny, size_t nz, dim3 block) {
    const size_t y = divide_up(ny, block.y), z = divide_up(nz, block.z), most = MAX_GRID_Y;
    return dim3(divide_up(nx, block.x), y < most ? y : most, z < most ? z : most);
}
