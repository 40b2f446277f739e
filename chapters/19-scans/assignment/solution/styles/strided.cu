// Strided style: a bounded count of blocks, each of which goes through its share with a carry.
#include "../../task.h"

enum { THREADS = 128, STRETCH = 2 * THREADS, MOST_BLOCKS = 1024 };

struct Map {
    real rise, low, high;
};

__device__ Map day_of(real flow) {
    return {flow, 0, CLASS_CAPACITY};
}

__device__ real apply(Map map, real y) {
    return min(max(y + map.rise, map.low), map.high);
}

__device__ Map then(Map a, Map b) {
    return {a.rise + b.rise, apply(b, a.low), apply(b, a.high)};
}

// Up a tree, with the busy threads packed together. The last place ends with the whole stretch.
__device__ void sweep_up(Map *maps) {
    for (int distance = 1; distance < STRETCH; distance *= 2) {
        __syncthreads();
        const int at = 2 * distance * (threadIdx.x + 1) - 1;
        if (at < STRETCH)
            maps[at] = then(maps[at - distance], maps[at]);
    }
    __syncthreads();
}

__device__ void sweep_down(Map *maps) {
    for (int distance = STRETCH / 4; distance > 0; distance /= 2) {
        const int at = 2 * distance * (threadIdx.x + 1) - 1;
        if (at + distance < STRETCH)
            maps[at + distance] = then(maps[at], maps[at + distance]);
        __syncthreads();
    }
}

__device__ void load_days(Map *maps, const real *flow, int first, int end) {
    for (int n = threadIdx.x; n < STRETCH; n += THREADS)
        maps[n] = day_of(first + n < end ? flow[first + n] : 0);
}

__global__ void summarise(Map *totals, const real *flow, int days, int share) {
    __shared__ Map maps[STRETCH];
    const int begin = blockIdx.x * share, end = min(begin + share, days);
    Map total = day_of(0);
    for (int first = begin; first < end; first += STRETCH) {
        load_days(maps, flow, first, end);
        sweep_up(maps);
        total = then(total, maps[STRETCH - 1]);
        __syncthreads();
    }
    if (threadIdx.x == 0)
        totals[blockIdx.x] = total;
}

__global__ void scan_totals(real *ends, const Map *totals, int count) {
    __shared__ Map maps[STRETCH];
    real carry = CLASS_START;
    for (int first = 0; first < count; first += STRETCH) {
        for (int n = threadIdx.x; n < STRETCH; n += THREADS)
            maps[n] = first + n < count ? totals[first + n] : day_of(0);
        sweep_up(maps);
        sweep_down(maps);
        for (int n = threadIdx.x; n < STRETCH && first + n < count; n += THREADS)
            ends[first + n] = apply(maps[n], carry);
        carry = apply(maps[STRETCH - 1], carry);
        __syncthreads();
    }
}

__global__ void fill(real *level, const real *ends, const real *flow, int days, int share) {
    __shared__ Map maps[STRETCH];
    const int begin = blockIdx.x * share, end = min(begin + share, days);
    real carry = blockIdx.x > 0 ? ends[blockIdx.x - 1] : CLASS_START;
    for (int first = begin; first < end; first += STRETCH) {
        load_days(maps, flow, first, end);
        sweep_up(maps);
        sweep_down(maps);
        for (int n = threadIdx.x; n < STRETCH && first + n < end; n += THREADS)
            level[first + n] = apply(maps[n], carry);
        carry = apply(maps[STRETCH - 1], carry);
        __syncthreads();
    }
}

void find_levels(real *level, real *scratch, const real *flow, int days) {
    const int share = (int)round_up(divide_up(days, MOST_BLOCKS), STRETCH);
    const int blocks = (int)divide_up(days, share);
    Map *totals = (Map *)(scratch + MOST_BLOCKS);
    summarise<<<blocks, THREADS>>>(totals, flow, days, share);
    scan_totals<<<1, THREADS>>>(scratch, totals, blocks);
    fill<<<blocks, THREADS>>>(level, scratch, flow, days, share);
    CHECK_LAUNCH();
}
