// A kernel's fault is sticky: cudaGetLastError does not clear it, and every later call fails.
// says: write_through
#include <stdio.h>

__global__ void write_through(int *pointer) {
    pointer[threadIdx.x] = 1;
}

__global__ void greet() {
    printf("this never runs\n");
}

int main() {
    int *device, host;
    cudaMalloc(&device, sizeof host);
    write_through<<<1, 32>>>(NULL);
    printf("synchronise: %s\n", cudaGetErrorString(cudaDeviceSynchronize()));
    printf("last error: %s\n", cudaGetErrorName(cudaGetLastError()));
    printf("copy: %s\n", cudaGetErrorName(cudaMemcpy(&host, device, 4, cudaMemcpyDeviceToHost)));
    printf("allocate: %s\n", cudaGetErrorName(cudaMalloc(&device, sizeof host)));
    greet<<<1, 1>>>();
    printf("synchronise: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

// prints:
// synchronise: an illegal memory access was encountered
// last error: cudaErrorIllegalAddress
// copy: cudaErrorIllegalAddress
// allocate: cudaErrorIllegalAddress
// synchronise: cudaErrorIllegalAddress
