// A GPU loads a float4 in one piece, and only from an address that is a multiple of 16.
// says: copy_four
#include <stdio.h>

__global__ void copy_four(float4 *to, const float4 *from) {
    *to = *from;
}

int main() {
    float *values;
    cudaMalloc(&values, 16 * sizeof(float));
    cudaMemset(values, 0, 16 * sizeof(float));
    copy_four<<<1, 1>>>((float4 *)values, (float4 *)(values + 5));
    printf("synchronise: %s\n", cudaGetErrorString(cudaDeviceSynchronize()));
    cudaGetLastError();
    printf("free: %s\n", cudaGetErrorName(cudaFree(values)));
}

// prints:
// synchronise: misaligned address
// free: cudaErrorMisalignedAddress
