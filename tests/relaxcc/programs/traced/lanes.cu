// Two warps store under several conditions. Each is a kernel, so that Nsight Compute can be asked.
#include <initializer_list>

__global__ void everyone(volatile int *out) {
    out[threadIdx.x] = 1; // active lanes: 100%
}

__global__ void odd(volatile int *out) {
    if (threadIdx.x % 2)
        out[threadIdx.x] = 1; // active lanes: 50%
}

__global__ void first_warp(volatile int *out) {
    if (threadIdx.x < 32)
        out[threadIdx.x] = 1; // active lanes: 100%
}

__global__ void ragged(volatile int *out) {
    if (threadIdx.x < 48)
        out[threadIdx.x] = 1; // active lanes: 75%
}

__global__ void uneven_loop(volatile int *out) {
    for (int n = 0; n <= threadIdx.x % 32; n++)
        out[threadIdx.x] = n; // active lanes: 52%
}

__global__ void branch_in_loop(volatile int *out) {
    for (int n = 0; n < 8; n++)
        if ((threadIdx.x + n) % 4 == 0)
            out[threadIdx.x] = n; // active lanes: 25%
}

__global__ void nested_loops(volatile int *out) {
    for (int n = 0; n < 4; n++)
        for (int m = 0; m < (threadIdx.x + n) % 4; m++)
            out[threadIdx.x] = m; // active lanes: 50%
}

int main() {
    int *out;
    cudaMalloc(&out, 64 * sizeof(int));
    for (auto kernel :
         {everyone, odd, first_warp, ragged, uneven_loop, branch_in_loop, nested_loops})
        kernel<<<1, 64>>>(out);
    return cudaDeviceSynchronize();
}
