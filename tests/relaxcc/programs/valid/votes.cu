// Votes and matches within a warp, and the barriers that vote over a block.
#include <stdio.h>

const unsigned ALL = 0xffffffff;

__device__ void show(const char *name, unsigned value) {
    if (threadIdx.x == 1)
        printf("%s %x\n", name, value);
}

__global__ void in_a_warp() {
    const int lane = threadIdx.x;
    show("ballot", __ballot_sync(ALL, lane % 4 == 0));
    show("any, of one", __any_sync(ALL, lane == 31) != 0);
    show("any, of none", __any_sync(ALL, lane == 32) != 0);
    show("all, of all", __all_sync(ALL, lane + 1) != 0);
    show("all, of most", __all_sync(ALL, lane) != 0);
    show("match any", __match_any_sync(ALL, lane % 3));
    show("match any, wide", __match_any_sync(ALL, (long long)(lane / 8) << 32));

    int same;
    show("match all", __match_all_sync(ALL, 2.5F, &same));
    show("same", same != 0);
    show("match all", __match_all_sync(ALL, lane / 31, &same));
    show("same", same != 0);
    if (lane < 8)
        show("ballot of eight", __ballot_sync(0xff, lane > 1));
}

__global__ void short_warp() {
    show("active in a short warp", __activemask());
}

__global__ void odd_lanes() {
    if (threadIdx.x % 2)
        show("active in a branch", __activemask());
}

__global__ void in_a_block() {
    const int t = threadIdx.x;
    show("count", __syncthreads_count(t % 10 == 0));
    show("and, of all", __syncthreads_and(t + 1) != 0);
    show("and, of most", __syncthreads_and(t != 99) != 0);
    show("or, of one", __syncthreads_or(t == 99) != 0);
    show("or, of none", __syncthreads_or(t == 100) != 0);
}

int main() {
    in_a_warp<<<1, 32>>>();
    short_warp<<<1, 20>>>();
    odd_lanes<<<1, 32>>>();
    in_a_block<<<1, 100>>>();
    return cudaDeviceSynchronize();
}

// prints:
// ballot 11111111
// any, of one 1
// any, of none 0
// all, of all 1
// all, of most 0
// match any 92492492
// match any, wide ff
// match all ffffffff
// same 1
// match all 0
// same 0
// ballot of eight fc
// active in a short warp fffff
// active in a branch aaaaaaaa
// count a
// and, of all 1
// and, of most 0
// or, of one 1
// or, of none 0
