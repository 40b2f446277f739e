// A launch with more threads than the kernel's __launch_bounds__ fails, and runs nothing.
#include <stdio.h>

__managed__ int threads;

__global__ void __launch_bounds__(32) count() {
    atomicAdd(&threads, 1);
}

template <int LIMIT>
__global__ void __launch_bounds__(2 * LIMIT, 1) count_up_to() {
    atomicAdd(&threads, 1);
}

static void report() {
    const cudaError_t error = cudaGetLastError();
    cudaDeviceSynchronize();
    printf("%s, %d threads ran\n", cudaGetErrorName(error), threads);
    threads = 0;
}

int main() {
    count<<<1, 256>>>();
    report();
    count<<<1, dim3(8, 8)>>>();
    report();
    count<<<1, 32>>>();
    report();
    count_up_to<32><<<1, 65>>>();
    report();
    count_up_to<64><<<1, 65>>>();
    report();
}

// prints:
// cudaErrorInvalidValue, 0 threads ran
// cudaErrorInvalidValue, 0 threads ran
// cudaSuccess, 32 threads ran
// cudaErrorInvalidValue, 0 threads ran
// cudaSuccess, 65 threads ran
