// A failed assert ends the kernel, not the program, and its error is sticky.
// says: count_to
// says: threadIdx.x < limit
#include <assert.h>
#include <stdio.h>

__global__ void count_to(int limit) {
    assert(threadIdx.x < limit);
    __syncthreads();
}

int main() {
    count_to<<<1, 64>>>(64);
    printf("holds: %s\n", cudaGetErrorString(cudaDeviceSynchronize()));
    count_to<<<1, 64>>>(63);
    printf("fails: %s\n", cudaGetErrorString(cudaDeviceSynchronize()));
    cudaGetLastError();
    printf("afterwards: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

// prints:
// holds: no error
// fails: device-side assert triggered
// afterwards: cudaErrorAssert
