// A kernel is given ordinary host memory. The launch succeeds, and the wait returns the error.
// says: fill
#include <stdio.h>

__global__ void fill(float *values) {
    values[threadIdx.x] = 1;
}

int main() {
    float host[32] = {};
    // A few systems do let a kernel reach any host memory. There, NULL makes the same error.
    int reachable = 0;
    cudaDeviceGetAttribute(&reachable, cudaDevAttrPageableMemoryAccess, 0);
    fill<<<1, 32>>>(reachable ? NULL : host);
    printf("launch: %s\n", cudaGetErrorName(cudaGetLastError()));
    printf("synchronise: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    printf("last error: %s\n", cudaGetErrorName(cudaGetLastError()));
}

// prints:
// launch: cudaSuccess
// synchronise: cudaErrorIllegalAddress
// last error: cudaErrorIllegalAddress
