// Tiles of more than a warp, each with a barrier of its own.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <stdio.h>

namespace cg = cooperative_groups;

__global__ void halves() {
    __shared__ cg::block_tile_memory<128> scratch;
    __shared__ int slots[128];
    const cg::thread_block block = cg::this_thread_block(scratch);
    const auto tile = cg::tiled_partition<64>(block);
    const int t = block.thread_rank();
    if (tile.meta_group_rank() == 0)
        tile.sync(); // which the other tile does not wait at
    slots[t] = t;
    tile.sync();
    const int across = slots[t ^ 32];
    const int sum = cg::reduce(tile, t, cg::plus<int>());
    const int last = tile.shfl(t, 63), any = tile.any(t == 70), all = tile.all(t != 70);
    if (t == 64)
        printf("%d of %d: %d %d %d %d %d\n", (int)tile.meta_group_rank(),
               (int)tile.meta_group_size(), across, sum, last, any, all);
}

int main() {
    halves<<<1, 128>>>();
    return cudaDeviceSynchronize();
}

// prints:
// 1 of 2: 96 6112 127 1 0
