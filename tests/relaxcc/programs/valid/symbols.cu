// __constant__ and __device__ variables, which the host reaches through the symbol calls.
#include <stdio.h>

struct Line {
    int slope, offset;
};

__constant__ float weights[4];
__constant__ int primes[] = {2, 3, 5, 7};
static __device__ __constant__ Line line;
__device__ float results[4];
__device__ int counter = 10, starts_at_zero;
__device__ int *scratch;

namespace settings {
__device__ int bias = 100;
}

// Constants need no qualifier to be used on both sides.
const int SCALE = 2;
constexpr float HALF = 0.5F;

__global__ void apply() {
    const int t = threadIdx.x;
    results[t] = weights[t] * primes[t] * SCALE * HALF;
    scratch[t] = line.slope * t + line.offset + settings::bias + starts_at_zero;
    atomicAdd(&counter, 1);
}

__global__ void count_calls() {
    static int calls;
    printf("call %d\n", ++calls);
}

int main() {
    const float ones[] = {1, 1, 1, 1}, last = 0.5F;
    const Line steep = {10, 1};
    int *numbers;
    cudaMalloc(&numbers, 4 * sizeof(int));
    cudaMemcpyToSymbol(weights, ones, sizeof ones);
    cudaMemcpyToSymbol(weights, &last, sizeof last, 3 * sizeof(float));
    cudaMemcpyToSymbolAsync(line, &steep, sizeof steep, 0, cudaMemcpyHostToDevice, 0);
    cudaMemcpyToSymbol(scratch, &numbers, sizeof numbers);
    apply<<<1, 4>>>();

    float tail[2];
    int count, number;
    cudaMemcpyFromSymbol(tail, results, sizeof tail, 2 * sizeof(float));
    cudaMemcpy(&number, numbers + 3, sizeof number, cudaMemcpyDeviceToHost);
    printf("%g %g %d\n", tail[0], tail[1], number);

    void *address;
    size_t size;
    cudaGetSymbolAddress(&address, counter);
    cudaGetSymbolSize(&size, primes);
    cudaMemcpy(&count, address, sizeof count, cudaMemcpyDeviceToHost);
    printf("counter %d, primes of %zu bytes\n", count, size);

    count_calls<<<1, 1>>>();
    count_calls<<<1, 1>>>();
    cudaDeviceSynchronize();
    return cudaGetLastError();
}

// prints:
// 5 3.5 131
// counter 14, primes of 16 bytes
// call 1
// call 2
