// A __host__ __device__ function is compiled twice, and only the device's copy has __CUDA_ARCH__.
// nvcc also includes the common C headers unasked.
#include <stdio.h>

#ifndef __CUDACC__
#error "a .cu file is compiled with __CUDACC__ defined"
#endif

__host__ __device__ const char *side() {
#ifdef __CUDA_ARCH__
    return "device";
#else
    return "host";
#endif
}

__host__ __device__ __forceinline__ void count(int *total) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600
    atomicAdd(total, 1);
#elif !defined(__CUDA_ARCH__)
    *total += 1000;
#endif
}

template <class T>
__device__ __host__ T square(T x) {
    return x * x;
}

__device__ __noinline__ bool is_recent() {
#if __CUDA_ARCH__ >= 700
    return true;
#else
    return false;
#endif
}

__global__ void run(int *total) {
    count(total);
    if (threadIdx.x == 0)
        printf("%s %d, recent %d\n", side(), square(3), is_recent());
}

int main() {
    int *total;
    cudaMallocManaged(&total, sizeof *total);
    memset(total, 0, sizeof *total);
    run<<<1, 40>>>(total);
    cudaDeviceSynchronize();
    count(total);
    printf("%s %g, total %d\n", side(), square(sqrt(atof("2.25"))), *total);
    return cudaFree(total);
}

// prints:
// device 9, recent 1
// host 2.25, total 1040
