// Sums and maxima over a whole launch, always in the same order, so that a solve repeats exactly.
#pragma once

#include "common/library/device/queue.cuh"

namespace relax {

// Of the COUNT values, the first SUMS are added up. Each of the others keeps its largest.
template <int SUMS>
__device__ double combine(int which, double a, double b) {
    return which < SUMS ? a + b : fmax(a, b);
}

// Leaves the results in thread 0.
template <int SUMS, int COUNT>
__device__ void reduce_block(double (&values)[COUNT]) {
    __shared__ double all[COUNT][THREADS];
    for (int v = 0; v < COUNT; v++)
        all[v][threadIdx.x] = values[v];
    __syncthreads();
    if (threadIdx.x >= WARP)
        return;
    for (int v = 0; v < COUNT; v++) {
        for (int t = threadIdx.x + WARP; t < THREADS; t += WARP)
            values[v] = combine<SUMS>(v, values[v], all[v][t]);
        for (int distance = WARP / 2; distance > 0; distance /= 2)
            values[v] = combine<SUMS>(v, values[v], __shfl_down_sync(~0U, values[v], distance));
    }
}

// Every thread of some blocks must call it. It is true in just one, whose values are then those of
// them all. Each block leaves its own in memory, and whichever finishes last gathers them.
template <int SUMS, int COUNT>
__device__ bool reduce_among(Reduction reduction, unsigned own, unsigned blocks,
                             double (&values)[COUNT]) {
    static_assert(COUNT <= MAX_TOTALS, "the buffers have room");
    __shared__ bool is_last;
    reduce_block<SUMS>(values);
    if (threadIdx.x == 0) {
        for (int v = 0; v < COUNT; v++)
            reduction.of_blocks[v * blocks + own] = values[v];
        __threadfence(); // so that whoever sees the new count also sees those values
        // The last block's increment wraps the count round to 0, ready for the next launch.
        is_last = atomicInc(reduction.finished_blocks, blocks - 1) == blocks - 1;
        __threadfence();
    }
    __syncthreads();
    if (!is_last)
        return false;
    for (int v = 0; v < COUNT; v++)
        values[v] = v < SUMS ? 0 : -INFINITY;
    for (unsigned block = threadIdx.x; block < blocks; block += THREADS)
        for (int v = 0; v < COUNT; v++)
            values[v] =
                combine<SUMS>(v, values[v], __ldcg(&reduction.of_blocks[v * blocks + block]));
    reduce_block<SUMS>(values);
    return threadIdx.x == 0;
}

// Over the whole launch.
template <int SUMS, int COUNT>
__device__ bool reduce(Reduction reduction, double (&values)[COUNT]) {
    return reduce_among<SUMS>(reduction, blockIdx.x, gridDim.x, values);
}

template <int COUNT>
__device__ void leave_for_host(Reduction reduction, const double (&values)[COUNT]) {
    for (int v = 0; v < MAX_TOTALS; v++)
        reduction.totals[v] = v < COUNT ? values[v] : 0;
}

// For results that the host will ask for with totals_of().
template <int SUMS, int COUNT>
__device__ void reduce_for_host(Reduction reduction, double (&values)[COUNT]) {
    if (reduce<SUMS>(reduction, values))
        leave_for_host(reduction, values);
}

struct Totals {
    double of[MAX_TOTALS];
};

inline Totals totals_of(const Queue &queue) {
    return read(queue, (const Totals *)queue.reduction.totals);
}

} // namespace relax
