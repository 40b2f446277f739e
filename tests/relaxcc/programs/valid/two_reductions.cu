// A sum and then a maximum over a block. The other warps reach the second reduction's shuffles
// while a few lanes of the first warp are still finishing the first.
#include <stdio.h>

enum { SUM, MAXIMUM };

// Combines `value` over the first `lanes` lanes of a warp, into lane 0.
template <int KIND>
__device__ int warp_reduce(int value, int lanes) {
    const int lane = threadIdx.x % 32;
    const unsigned mask = 0xffffffffU >> (32 - lanes);
    for (int distance = 16; distance > 0; distance /= 2) {
        const int further = __shfl_down_sync(mask, value, distance);
        if (lane + distance < lanes)
            value = KIND == SUM ? value + further : max(value, further);
    }
    return value;
}

template <int KIND>
__device__ int block_reduce(int value) {
    __shared__ int partial[32];
    const int t = threadIdx.x, warp = t / 32, warps = (blockDim.x + 31) / 32;
    value = warp_reduce<KIND>(value, min((int)blockDim.x - 32 * warp, 32));
    if (t % 32 == 0)
        partial[warp] = value;
    __syncthreads(); // the first warp is about to read what the others wrote
    return t < warps ? warp_reduce<KIND>(partial[t], warps) : 0;
}

__global__ void count_and_find_largest() {
    const int count = block_reduce<SUM>(1);
    const int largest = block_reduce<MAXIMUM>(threadIdx.x);
    if (threadIdx.x == 0)
        printf("%d %d\n", count, largest);
}

int main() {
    count_and_find_largest<<<1, 256>>>();
    count_and_find_largest<<<1, 77>>>();
    count_and_find_largest<<<1, 1024>>>();
    return cudaDeviceSynchronize();
}

// prints:
// 256 255
// 77 76
// 1024 1023
