// All that most kernels need: the number type, rounding up, and where a thread is.
#pragma once

#include <cuda_runtime.h>
#include <math.h>
#include <stddef.h>

#include "common/harness/base/real.h"

// count / each, rounded up.
static inline size_t divide_up(size_t count, size_t each) {
    return (count + each - 1) / each;
}

static inline size_t round_up(size_t count, size_t multiple) {
    return divide_up(count, multiple) * multiple;
}

enum { WARP = 32, MAX_BLOCK = 1024, MAX_GRID_Y = 65535 };

// Starts bringing an address into the L2 cache, without waiting for it or spending a register on
// it.
static inline __device__ void prefetch(const void *address) {
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
#else
    (void)address;
#endif
}

// A thread's position among all the threads of its launch, and how many there are in y and z.
static inline __device__ int thread_x(void) {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

static inline __device__ int thread_y(void) {
    return blockIdx.y * blockDim.y + threadIdx.y;
}

static inline __device__ int thread_z(void) {
    return blockIdx.z * blockDim.z + threadIdx.z;
}

static inline __device__ int threads_in_y(void) {
    return gridDim.y * blockDim.y;
}

static inline __device__ int threads_in_z(void) {
    return gridDim.z * blockDim.z;
}

// A thread's number within its block, which decides its warp and lane, and the block's size.
static inline __device__ int thread_in_block(void) {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

static inline __device__ int block_size(void) {
    return blockDim.x * blockDim.y * blockDim.z;
}
