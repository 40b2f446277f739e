// A scan in three phases (each tile, the tiles' sums, and adding those back), and a counting sort.
#include "common/library/device/scan.cuh"

namespace relax {
namespace {

enum { SCAN_TILE = 2048, ITEMS_PER_THREAD = SCAN_TILE / THREADS };

// Turns each tile of counts into the sums of those before them in the tile. A thread takes a few
// neighbouring counts, and the first warp scans the threads' sums.
__global__ void scan_tiles(int *counts, int count, int *tile_sums) {
    __shared__ int before[THREADS];
    const int first = blockIdx.x * SCAN_TILE + threadIdx.x * ITEMS_PER_THREAD;
    int own[ITEMS_PER_THREAD], sum = 0;
    for (int n = 0; n < ITEMS_PER_THREAD; n++) {
        own[n] = sum;
        sum += first + n < count ? counts[first + n] : 0;
    }
    before[threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.x < WARP) {
        int carry = 0;
        for (int t = threadIdx.x; t < THREADS; t += WARP) {
            int through = before[t];
            for (int distance = 1; distance < WARP; distance *= 2) {
                const int lower = __shfl_up_sync(~0U, through, distance);
                through += (int)threadIdx.x >= distance ? lower : 0;
            }
            before[t] = carry + through - before[t];
            carry += __shfl_sync(~0U, through, WARP - 1);
        }
        if (threadIdx.x == 0)
            tile_sums[blockIdx.x] = carry;
    }
    __syncthreads();
    for (int n = 0; n < ITEMS_PER_THREAD; n++)
        if (first + n < count)
            counts[first + n] = before[threadIdx.x] + own[n];
}

__global__ void add_earlier_tiles(int *sums, int count, const int *tile_starts) {
    FOR_EACH (i, count)
        sums[i] += tile_starts[i / SCAN_TILE];
    if (blockIdx.x == 0 && threadIdx.x == 0)
        sums[count] = tile_starts[(count + SCAN_TILE - 1) / SCAN_TILE];
}

__global__ void take_every(int *taken, int count, const int *numbers, int n) {
    FOR_EACH (i, count)
        taken[i] = numbers[i * n];
}

__global__ void count_members(int *counts, int *places, const int *group_of, int items) {
    FOR_EACH (i, items)
        if (group_of[i] >= 0)
            places[i] = atomicAdd(&counts[group_of[i]], 1);
}

__global__ void place_members(Groups groups, const int *places, const int *group_of, int items) {
    FOR_EACH (i, items)
        if (group_of[i] >= 0)
            groups.members[groups.starts[group_of[i]] + places[i]] = i;
}

// The atomics left them in an order that changes from run to run. The lists are short.
__global__ void sort_members(Groups groups) {
    FOR_EACH (g, groups.count) {
        int *list = &groups.members[groups.starts[g]];
        const int length = groups.starts[g + 1] - groups.starts[g];
        for (int sorted = 1; sorted < length; sorted++) {
            const int member = list[sorted];
            int at = sorted;
            for (; at > 0 && list[at - 1] > member; at--)
                list[at] = list[at - 1];
            list[at] = member;
        }
    }
}

} // namespace

void exclusive_scan(const Queue &queue, Arena &scratch, int *counts, int count) {
    const int tiles = (count + SCAN_TILE - 1) / SCAN_TILE;
    if (tiles <= 1) {
        launch_blocks(queue, 1, scan_tiles, counts, count, &counts[count]);
        return;
    }
    int *tile_sums = scratch.take<int>(tiles + 1);
    launch_blocks(queue, tiles, scan_tiles, counts, count, tile_sums);
    exclusive_scan(queue, scratch, tile_sums, tiles);
    launch(queue, count, add_earlier_tiles, counts, count, tile_sums);
}

int *every_nth(const Queue &queue, Arena &home, const int *numbers, int count, int n) {
    int *taken = home.take<int>(count);
    launch(queue, count, take_every, taken, count, numbers, n);
    return taken;
}

Groups gather_groups(const Queue &queue, Arena &home, Arena &scratch, int *places,
                     const int *group_of, int items, int count) {
    const Groups groups = {
        .count = count, .starts = home.take<int>(count + 1), .members = home.take<int>(items)};
    fill_bytes(queue, groups.starts, 0, count);
    launch(queue, items, count_members, groups.starts, places, group_of, items);
    exclusive_scan(queue, scratch, groups.starts, count);
    launch(queue, items, place_members, groups, places, group_of, items);
    launch(queue, count, sort_members, groups);
    return groups;
}

} // namespace relax
