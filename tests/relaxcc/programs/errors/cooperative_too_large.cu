// The blocks of a cooperative launch must all fit on the device at once.
#include <cooperative_groups.h>
#include <stdio.h>

enum { THREADS = 256 };

__global__ void meet() {
    cooperative_groups::this_grid().sync();
}

static void attempt(const char *what, int blocks) {
    const cudaError_t error = cudaLaunchCooperativeKernel((void *)meet, blocks, THREADS, NULL);
    printf("%s: %s\n", what, cudaGetErrorName(error));
}

int main() {
    int multiprocessors, blocks_on_each;
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_on_each, meet, THREADS, 0);
    attempt("one too many", multiprocessors * blocks_on_each + 1);
    attempt("as many as fit", multiprocessors * blocks_on_each);
    puts(cudaGetErrorString(cudaDeviceSynchronize()));
}

// prints:
// one too many: cudaErrorCooperativeLaunchTooLarge
// as many as fit: cudaSuccess
// no error
