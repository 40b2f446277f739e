// The four shuffles, over a whole warp and in segments of a smaller width.
#include <stdio.h>

const unsigned ALL = 0xffffffff;

// Prints the values of the first twelve lanes and of the last.
__device__ void show(const char *name, int value) {
    __shared__ int values[32];
    values[threadIdx.x] = value;
    __syncwarp();
    if (threadIdx.x == 0) {
        printf("%s:", name);
        for (int lane = 0; lane < 12; lane++)
            printf(" %d", values[lane]);
        printf(" ... %d\n", values[31]);
    }
    __syncwarp();
}

__global__ void shuffle() {
    const int lane = threadIdx.x;
    show("from 5", __shfl_sync(ALL, lane, 5));
    show("from the next", __shfl_sync(ALL, lane, lane + 1));
    show("from the one before", __shfl_sync(ALL, lane, lane - 1));
    show("up 3", __shfl_up_sync(ALL, lane, 3));
    show("down 3", __shfl_down_sync(ALL, lane, 3));
    show("xor 3", __shfl_xor_sync(ALL, lane, 3));
    show("from 5 in fours", __shfl_sync(ALL, lane, 5, 4));
    show("up 3 in eights", __shfl_up_sync(ALL, lane, 3, 8));
    show("down 3 in eights", __shfl_down_sync(ALL, lane, 3, 8));
    // xor may read from an earlier segment, but not from a later one.
    show("xor 4 in fours", __shfl_xor_sync(ALL, lane, 4, 4));

    const float single = __shfl_xor_sync(ALL, lane + 0.5F, 1);
    const double precise = __shfl_xor_sync(ALL, lane + 1e-10, 2);
    const long long wide = __shfl_xor_sync(ALL, (long long)lane << 40, 3);
    const int promoted = __shfl_xor_sync(ALL, (short)-lane, 4);
    if (lane == 0)
        printf("%g %.10f %lld %d\n", single, precise, wide, promoted);
}

int main() {
    shuffle<<<1, 32>>>();
    return cudaDeviceSynchronize();
}

// prints:
// from 5: 5 5 5 5 5 5 5 5 5 5 5 5 ... 5
// from the next: 1 2 3 4 5 6 7 8 9 10 11 12 ... 0
// from the one before: 31 0 1 2 3 4 5 6 7 8 9 10 ... 30
// up 3: 0 1 2 0 1 2 3 4 5 6 7 8 ... 28
// down 3: 3 4 5 6 7 8 9 10 11 12 13 14 ... 31
// xor 3: 3 2 1 0 7 6 5 4 11 10 9 8 ... 28
// from 5 in fours: 1 1 1 1 5 5 5 5 9 9 9 9 ... 29
// up 3 in eights: 0 1 2 0 1 2 3 4 8 9 10 8 ... 28
// down 3 in eights: 3 4 5 6 7 5 6 7 11 12 13 14 ... 31
// xor 4 in fours: 0 1 2 3 0 1 2 3 8 9 10 11 ... 27
// 1.5 2.0000000001 3298534883328 -4
