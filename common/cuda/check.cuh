// Ending the program when a CUDA call fails.
#pragma once

#include <cuda_runtime.h>

extern "C" {
#include "common/harness/base/fail.h"
}

void cuda_fail(cudaError_t error, const char *call, const char *file, int line)
    __attribute__((noreturn));

// Wrap every CUDA call in this. A launch returns nothing, so follow it with CHECK_LAUNCH().
#define CHECK(call)                                                                                \
    do {                                                                                           \
        const cudaError_t error = (call);                                                          \
        if (error != cudaSuccess)                                                                  \
            cuda_fail(error, #call, __FILE__, __LINE__);                                           \
    } while (0)

#define CHECK_LAUNCH() CHECK(cudaGetLastError())
