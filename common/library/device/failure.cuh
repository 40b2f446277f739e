// Inside the library a failure is thrown. Each public call catches it, and returns its status.
#pragma once

#include <cuda_runtime.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/library/include/relax/solver.h"

namespace relax {

struct Failure {
    relax_status status;
    char message[256];
};

[[noreturn]] __attribute__((format(printf, 2, 3))) inline void refuse(relax_status status,
                                                                      const char *format, ...) {
    Failure failure = {.status = status};
    va_list values;
    va_start(values, format);
    vsnprintf(failure.message, sizeof failure.message, format, values);
    va_end(values);
    throw failure;
}

inline void check(cudaError_t error) {
    if (error == cudaSuccess)
        return;
    cudaGetLastError(); // so that the caller's next check does not take it for their own
    refuse(error == cudaErrorMemoryAllocation ? RELAX_OUT_OF_MEMORY : RELAX_DEVICE_ERROR,
           "CUDA says: %s", cudaGetErrorString(error));
}

} // namespace relax
