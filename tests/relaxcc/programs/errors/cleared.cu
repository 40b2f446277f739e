// A call that is refused does no harm. Its error is kept until cudaGetLastError takes it.
#include <stdio.h>

__constant__ int table[4];

static void show(const char *what, cudaError_t error) {
    printf("%s: %s\n", what, cudaGetErrorName(error));
}

int main() {
    int *device, host[8] = {};
    puts(cudaGetErrorString(cudaMalloc(&device, (size_t)1 << 50)));
    show("a later call", cudaMalloc(&device, sizeof host));
    show("peek", cudaPeekAtLastError());
    show("get", cudaGetLastError());
    show("get again", cudaGetLastError());

    show("no such device", cudaSetDevice(999));
    show("free of host memory", cudaFree(host));
    show("no such direction", cudaMemcpy(device, host, 4, (cudaMemcpyKind)7));
    show("copy to NULL", cudaMemcpy(NULL, host, 4, cudaMemcpyHostToDevice));
    show("past a symbol", cudaMemcpyToSymbol(table, host, sizeof host));
    show("rows wider than the pitch",
         cudaMemcpy2D(device, 8, host, 8, 16, 2, cudaMemcpyHostToDevice));
    show("free", cudaFree(device));
    show("free again", cudaFree(device));

    cudaEvent_t untimed;
    float milliseconds;
    cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
    cudaEventRecord(untimed);
    show("synchronise", cudaDeviceSynchronize());
    show("time without timing", cudaEventElapsedTime(&milliseconds, untimed, untimed));
    show("only the last is kept", cudaGetLastError());
}

// prints:
// out of memory
// a later call: cudaSuccess
// peek: cudaErrorMemoryAllocation
// get: cudaErrorMemoryAllocation
// get again: cudaSuccess
// no such device: cudaErrorInvalidDevice
// free of host memory: cudaErrorInvalidValue
// no such direction: cudaErrorInvalidMemcpyDirection
// copy to NULL: cudaErrorInvalidValue
// past a symbol: cudaErrorInvalidValue
// rows wider than the pitch: cudaErrorInvalidPitchValue
// free: cudaSuccess
// free again: cudaErrorInvalidValue
// synchronise: cudaSuccess
// time without timing: cudaErrorInvalidResourceHandle
// only the last is kept: cudaErrorInvalidResourceHandle
