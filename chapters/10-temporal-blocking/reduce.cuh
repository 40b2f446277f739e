// Chapter 07's reduction, for sums and for maxima of values that are not negative.
#pragma once

#include "common/cuda/kernel.cuh"

enum { SUM, MAXIMUM };

template <int KIND>
__device__ double combine(double a, double b) {
    return KIND == SUM ? a + b : larger(a, b);
}

// Combines `value` over the first `lanes` lanes of a warp, into lane 0. All of them must call it.
template <int KIND>
__device__ double warp_reduce(double value, int lanes) {
    const int lane = thread_in_block() % WARP;
    const unsigned mask = 0xffffffffU >> (WARP - lanes);
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
        const double further = __shfl_down_sync(mask, value, distance);
        if (lane + distance < lanes)
            value = combine<KIND>(value, further);
    }
    return value;
}

// There is no atomicMax for doubles. But doubles that are not negative are in the same order as
// their bits are, read as integers, and NaN comes above them all.
template <int KIND>
__device__ void combine_atomically(double *total, double value) {
    if (KIND == SUM)
        atomicAdd(total, value);
    else
        atomicMax((unsigned long long *)total, (unsigned long long)__double_as_longlong(value));
}

// Combines every thread's `value` into the total. Every thread of the block must call it.
template <int KIND>
__device__ void reduce_into(double *total, double value) {
    __shared__ double partial[MAX_BLOCK / WARP];
    const int t = thread_in_block(), warp = t / WARP;
    const int warps = (block_size() + WARP - 1) / WARP;

    value = warp_reduce<KIND>(value, min(block_size() - warp * WARP, (int)WARP));
    if (t % WARP == 0)
        partial[warp] = value;
    __syncthreads(); // the first warp is about to read what the others wrote
    if (t < warps)
        value = warp_reduce<KIND>(partial[t], warps);
    if (t == 0)
        combine_atomically<KIND>(total, value);
}
