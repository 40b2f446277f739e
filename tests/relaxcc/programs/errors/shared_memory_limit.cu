// A block may have 48 KB of shared memory. A kernel that wants more must ask for it first.
#include <stdio.h>

enum { KB = 1024 };

template <int COPY>
__global__ void touch_last(int bytes) {
    extern __shared__ char memory[];
    memory[bytes - 1] = 1;
}

static void attempt(const char *what, void (*kernel)(int), int bytes) {
    kernel<<<1, 1, bytes>>>(bytes);
    printf("%s: %s\n", what, cudaGetErrorName(cudaGetLastError()));
}

static void ask_for(int bytes) {
    cudaFuncSetAttribute(touch_last<0>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    printf("asking for %d KB: %s\n", bytes / KB, cudaGetErrorName(cudaGetLastError()));
}

int main() {
    attempt("48 KB", touch_last<0>, 48 * KB);
    attempt("49 KB", touch_last<0>, 49 * KB);
    ask_for(1024 * KB);
    ask_for(60 * KB);
    attempt("60 KB", touch_last<0>, 60 * KB);
    attempt("61 KB", touch_last<0>, 61 * KB);
    attempt("60 KB in another kernel", touch_last<1>, 60 * KB);
    puts(cudaGetErrorString(cudaDeviceSynchronize()));
}

// prints:
// 48 KB: cudaSuccess
// 49 KB: cudaErrorInvalidValue
// asking for 1024 KB: cudaErrorInvalidValue
// asking for 60 KB: cudaSuccess
// 60 KB: cudaSuccess
// 61 KB: cudaErrorInvalidValue
// 60 KB in another kernel: cudaErrorInvalidValue
// no error
