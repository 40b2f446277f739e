// Atomics in shared memory, and atomics that hand out places in a list.
#include <stdio.h>

enum { N = 1000, BINS = 7 };

__device__ unsigned histogram[BINS];
__device__ int multiples[N], found;

__global__ void count_remainders() {
    __shared__ unsigned bins[BINS];
    const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (t < BINS)
        bins[t] = 0;
    __syncthreads();
    if (i < N)
        atomicAdd_block(&bins[i % BINS], 1);
    __syncthreads();
    if (t < BINS)
        atomicAdd(&histogram[t], bins[t]);
}

// Whichever lanes arrive together share one atomic.
__device__ int take_place(int *count) {
    const unsigned together = __activemask();
    const int lane = threadIdx.x % 32, leader = __ffs(together) - 1;
    int first = 0;
    if (lane == leader)
        first = atomicAdd(count, __popc(together));
    return __shfl_sync(together, first, leader) + __popc(together & ((1U << lane) - 1));
}

__global__ void keep_multiples(int divisor) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N && i % divisor == 0)
        multiples[take_place(&found)] = i;
}

int main() {
    unsigned bins[BINS];
    count_remainders<<<8, 128>>>();
    cudaMemcpyFromSymbol(bins, histogram, sizeof bins);
    printf("%u %u %u\n", bins[0], bins[5], bins[6]);

    int kept[N], count, sum = 0;
    keep_multiples<<<8, 128>>>(3);
    cudaMemcpyFromSymbol(&count, found, sizeof count);
    cudaMemcpyFromSymbol(kept, multiples, count * sizeof(int));
    for (int i = 0; i < count; i++)
        sum += kept[i];
    printf("%d multiples add up to %d\n", count, sum);
}

// prints:
// 143 143 142
// 334 multiples add up to 166833
