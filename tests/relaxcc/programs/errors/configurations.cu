// Grids and blocks that are empty or too large. The launch fails, and later ones still work.
#include <stdio.h>

__global__ void nothing() {}

static void attempt(const char *what, dim3 grid, dim3 block) {
    nothing<<<grid, block>>>();
    const cudaError_t error = cudaGetLastError();
    // Either name is taken, so as not to depend on the version of the runtime.
    const bool refused = error == cudaErrorInvalidConfiguration || error == cudaErrorInvalidValue;
    printf("%s: %s\n", what, refused ? "refused" : cudaGetErrorName(error));
}

int main() {
    attempt("no blocks", 0, 32);
    attempt("no threads", 1, 0);
    attempt("1025 threads", 1, 1025);
    attempt("33 x 32 threads", 1, dim3(33, 32));
    attempt("65 threads deep", 1, dim3(1, 1, 65));
    attempt("65536 blocks high", dim3(1, 65536), 1);
    attempt("65536 blocks deep", dim3(1, 1, 65536), 1);
    attempt("65536 blocks wide", 65536, 1);
    attempt("4 x 4 x 64 threads", 1, dim3(4, 4, 64));
    puts(cudaGetErrorString(cudaDeviceSynchronize()));
}

// prints:
// no blocks: refused
// no threads: refused
// 1025 threads: refused
// 33 x 32 threads: refused
// 65 threads deep: refused
// 65536 blocks high: refused
// 65536 blocks deep: refused
// 65536 blocks wide: cudaSuccess
// 4 x 4 x 64 threads: cudaSuccess
// no error
