// Grids and blocks of three dimensions, the order of lanes in them, and a grid-stride loop.
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <stdio.h>

enum { THREADS = 2 * 3 * 4 * 5 * 3 * 3, COUNT = 1000 };

__global__ void __launch_bounds__(64, 2) number_threads(int *numbers) {
    const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const int i = block * blockDim.x * blockDim.y * blockDim.z + thread;
    numbers[i] = i;
}

// x changes fastest, so the second warp of a 4 x 4 x 4 block begins at z = 2.
__global__ void find_second_warp() {
    const uint3 index = threadIdx;
    const dim3 shape = blockDim;
    const int first_z = __shfl_sync(0xffffffff, index.z, 0);
    if (index.x == 3 && index.y == 3 && index.z == shape.z - 1)
        printf("warps of %d; the second begins at z = %d\n", warpSize, first_z);
}

// min takes an unsigned and an int together, as std::min does not.
__global__ void clamp(int *__restrict__ numbers, int n, int limit) {
#pragma unroll 2
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        numbers[i] = min(i, limit - 1);
}

int main() {
    int *numbers, host[THREADS];
    cudaMalloc(&numbers, sizeof host);
    cudaProfilerStart();
    number_threads<<<dim3(2, 3, 4), dim3(5, 3, 3)>>>(numbers);
    cudaProfilerStop();
    cudaMemcpy(host, numbers, sizeof host, cudaMemcpyDeviceToHost);
    int in_place = 0;
    for (int i = 0; i < THREADS; i++)
        in_place += host[i] == i;
    printf("%d threads in place\n", in_place);

    clamp<<<3, 37>>>(numbers, COUNT, 500);
    cudaMemcpy(host, numbers, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", host[498], host[COUNT - 1], host[COUNT]);

    find_second_warp<<<1, dim3(4, 4, 4)>>>();
    cudaDeviceSynchronize();
    cudaFree(numbers);
    return cudaDeviceReset();
}

// prints:
// 1080 threads in place
// 498 499 1000
// warps of 32; the second begins at z = 2
