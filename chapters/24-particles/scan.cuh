// Chapter 19's scan by shuffles, for sums.
#pragma once

#include "common/cuda/kernel.cuh"

template <typename Number>
struct Prefix {
    Number before, total; // of the earlier threads, and of the whole block
};

// The block is whole warps, and every thread must call it.
template <typename Number>
static inline __device__ Prefix<Number> scan_block(Number own) {
    __shared__ Number of_warp[WARP];
    const int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    Number up_to_lane = own;
    for (int distance = 1; distance < WARP; distance *= 2) {
        const Number below = __shfl_up_sync(~0U, up_to_lane, distance);
        up_to_lane += lane >= distance ? below : 0;
    }
    if (lane == WARP - 1)
        of_warp[warp] = up_to_lane;
    __syncthreads(); // every warp's total is there
    Prefix<Number> prefix = {up_to_lane - own, 0};
    for (int other = 0; other < (int)blockDim.x / WARP; other++) {
        prefix.before += other < warp ? of_warp[other] : 0;
        prefix.total += of_warp[other];
    }
    __syncthreads(); // the next scan is about to overwrite them
    return prefix;
}
