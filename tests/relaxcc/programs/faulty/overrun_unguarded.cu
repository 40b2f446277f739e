// The launch covers more than the array, and the kernel has no guard.
// says: out of bounds
// says: fill
#include <stdio.h>

__global__ void fill(float *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = 1; // here
}

int main() {
    float *values;
    cudaMalloc(&values, 1100 * sizeof(float));
    fill<<<5, 256>>>(values);
    puts(cudaGetErrorString(cudaDeviceSynchronize()));
}
