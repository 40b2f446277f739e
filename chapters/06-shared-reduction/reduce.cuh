#pragma once

#include "common/cuda/kernel.cuh"

// The sum of `value` over the block, in thread 0. Every thread of the block must call it.
static inline __device__ double tree_sum(double value) {
    __shared__ double partial[MAX_BLOCK];
    const int t = thread_in_block();
    partial[t] = value;
    for (int count = block_size(); count > 1; count = (count + 1) / 2) {
        __syncthreads(); // the values about to be read were written by other threads
        const int partner = t + (count + 1) / 2;
        if (partner < count)
            partial[t] += partial[partner];
    }
    return partial[t];
}
