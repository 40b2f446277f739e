#include "common/cuda/check.cuh"

void cuda_fail(cudaError_t error, const char *call, const char *file, int line) {
    if (error == cudaErrorMemoryAllocation)
        fail(EXIT_SYSTEM, "the device is out of memory; use a smaller --size");
    fail(EXIT_SYSTEM,
         "%s:%d: %s: %s. The fault may lie in an earlier launch; make sanitizeNN, with this "
         "chapter's number, looks for it",
         file, line, call, cudaGetErrorString(error));
}
