// Cooperative groups within a block: the block, its tiles, and the lanes that took a branch.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <stdio.h>

namespace cg = cooperative_groups;

// Serves any group whose size is a power of two. Its first thread gets the sum.
__device__ int sum_through_memory(cg::thread_group group, int *slots, int value) {
    const int rank = group.thread_rank();
    for (int half = group.size() / 2; half > 0; half /= 2) {
        slots[rank] = value;
        group.sync();
        if (rank < half)
            value += slots[rank + half];
        group.sync();
    }
    return value;
}

__global__ void blocks() {
    __shared__ int slots[64];
    const cg::thread_block block = cg::this_thread_block();
    const int rank = block.thread_rank();
    const int whole = sum_through_memory(block, slots, rank);
    cg::sync(block);
    const cg::thread_group tile = cg::tiled_partition(block, 16);
    const int part = sum_through_memory(tile, slots + rank / 16 * 16, rank);
    if (block.group_index().x == 1 && rank == 0)
        printf("block of %d: %d, first tile: %d\n", (int)block.size(), whole, part);
}

__global__ void tiles() {
    const cg::thread_block_tile<8> tile = cg::tiled_partition<8>(cg::this_thread_block());
    const int t = threadIdx.x;
    const int first = tile.shfl(t, 0), up = tile.shfl_up(t, 1), down = tile.shfl_down(t, 2);
    const int across = tile.shfl_xor(t, 7);
    const unsigned odd = tile.ballot(t % 2);
    const bool any = tile.any(t == 40), all = tile.all(t > 40);
    const int sum = cg::reduce(tile, t, cg::plus<int>());
    const int largest = cg::reduce(tile, t, cg::greater<int>());
    const int smallest = cg::reduce(tile, t, cg::less<int>());
    const int inclusive = cg::inclusive_scan(tile, t), exclusive = cg::exclusive_scan(tile, t);
    if (t == 42) {
        printf("rank %d in tile %d of %d\n", (int)tile.thread_rank(), (int)tile.meta_group_rank(),
               (int)tile.meta_group_size());
        printf("shuffles %d %d %d %d, votes %x %d %d\n", first, up, down, across, odd, any, all);
        printf("reduce %d %d %d, scan %d %d\n", sum, largest, smallest, inclusive, exclusive);
    }
}

__global__ void coalesced() {
    const int t = threadIdx.x;
    if (t % 4 == 1) {
        const cg::coalesced_group active = cg::coalesced_threads();
        const int first = active.shfl(t, 0), sum = cg::reduce(active, t, cg::plus<int>());
        if (t == 9)
            printf("rank %d of %d, first %d, sum %d\n", (int)active.thread_rank(),
                   (int)active.size(), first, sum);
    }
}

int main() {
    blocks<<<2, dim3(8, 8)>>>();
    tiles<<<1, 64>>>();
    coalesced<<<1, 32>>>();
    return cudaDeviceSynchronize();
}

// prints:
// block of 64: 2016, first tile: 120
// rank 2 in tile 5 of 8
// shuffles 40 41 44 45, votes aa 1 0
// reduce 348 47 40, scan 123 81
// rank 2 of 8, first 1, sum 120
