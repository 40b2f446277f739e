// Copies in every direction, memory allocated in a stream's order, and the heap of a kernel.
#include <stdio.h>
#include <stdlib.h>

__device__ int *kept[4];

__global__ void increment(int *values) {
    values[threadIdx.x]++;
}

// What a kernel allocates lasts until a kernel frees it.
__global__ void allocate() {
    const int t = threadIdx.x;
    kept[t] = (int *)malloc(8 * sizeof(int));
    memset(kept[t], 0, 8 * sizeof(int));
    kept[t][7] = t + 1;
}

__global__ void add_and_release() {
    int *copy = new int[8], *sum = new int(0);
    for (int i = 0; i < 4; i++) {
        memcpy(copy, kept[i], 8 * sizeof(int));
        *sum += copy[0] + copy[7];
        free(kept[i]);
    }
    printf("heap %d\n", *sum);
    delete[] copy;
    delete sum;
}

static void copies() {
    int *first, *second, host[4], again[4];
    cudaMalloc((void **)&first, sizeof host);
    cudaMalloc(&second, sizeof host);
    printf("aligned %d\n", (size_t)first % 256 == 0 && (size_t)second % 256 == 0);
    cudaMemset(first, 1, sizeof host); // sets bytes, not ints
    cudaMemcpy(second, first, sizeof host, cudaMemcpyDeviceToDevice);
    cudaMemcpy(host, second, sizeof host, cudaMemcpyDefault);
    cudaMemcpy(again, host, sizeof host, cudaMemcpyHostToHost);
    printf("copied %x\n", again[3]);
    cudaFree(first);
    cudaFree(second);
    cudaFree(NULL);
}

static void in_stream_order() {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    for (int round = 0; round < 2; round++) {
        int *values, last;
        cudaMallocAsync(&values, 32 * sizeof(int), stream);
        cudaMemsetAsync(values, round, 32 * sizeof(int), stream);
        increment<<<1, 32, 0, stream>>>(values);
        cudaMemcpyAsync(&last, values + 31, sizeof last, cudaMemcpyDeviceToHost, stream);
        cudaFreeAsync(values, stream);
        cudaStreamSynchronize(stream);
        printf("round %d: %x\n", round, last);
    }
    cudaStreamDestroy(stream);
}

int main() {
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
    copies();
    in_stream_order();
    allocate<<<1, 4>>>();
    add_and_release<<<1, 1>>>();
    cudaDeviceSynchronize();
    return cudaGetLastError();
}

// prints:
// aligned 1
// copied 1010101
// round 0: 1
// round 1: 1010102
// heap 10
