// The backend for a CUDA compiler: nvcc, or relaxcc when it checks or traces. See backend.cuh.
#pragma once

#include <math.h>
#include <stdint.h>

#include "common/library/device/failure.cuh"

#ifdef __RELAXCC__
#include <relaxcc/control.h>
#endif

namespace relax {

enum { WARP = 32, THREADS = 256, ITEMS_PER_BLOCK = THREADS };

#ifdef __RELAXCC__
constexpr bool IS_GPU = false;
#else
constexpr bool IS_GPU = true;
#endif

// A grid-stride loop.
#define FOR_EACH_AS(Index, i, count)                                                               \
    for (Index i = blockIdx.x * THREADS + threadIdx.x; (i) < (count); (i) += gridDim.x * THREADS)

template <typename... Parameters, typename... Arguments>
void run_blocks(cudaStream_t stream, size_t blocks, void (*kernel)(Parameters...),
                Arguments... arguments) {
    kernel<<<blocks, THREADS, 0, stream>>>(arguments...);
    check(cudaGetLastError());
}

// The most blocks that are worth launching on the current device.
inline int most_blocks() {
    if (!IS_GPU)
        return 32; // every block that has a barrier is slow under relaxcc
    int device = 0, multiprocessors = 0;
    check(cudaGetDevice(&device));
    check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    return 24 * multiprocessors; // whole waves, if 3, 4, 6 or 8 fit on each
}

// Returns NULL if there is too little memory. The solver has `held` bytes already.
inline void *allocate(size_t bytes, size_t /* held */) {
    void *memory = NULL;
    const cudaError_t error = cudaMalloc(&memory, bytes);
    if (error == cudaErrorMemoryAllocation) {
        cudaGetLastError();
        return NULL;
    }
    check(error);
    return memory;
}

inline void release(void *memory) {
    cudaFree(memory);
}

inline void set_bytes(cudaStream_t stream, void *to, int byte, size_t bytes) {
    check(cudaMemsetAsync(to, byte, bytes, stream));
}

inline void copy_bytes(cudaStream_t stream, void *to, const void *from, size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
}

// From the library's memory to the host's, once all that has been queued is done.
inline void read_bytes(cudaStream_t stream, void *to, const void *from, size_t bytes) {
    copy_bytes(stream, to, from, bytes);
    check(cudaStreamSynchronize(stream));
}

// Whether a kernel can use the caller's array where it lies.
inline bool is_on_device(const void *array) {
    cudaPointerAttributes attributes = {};
    int device = 0;
    check(cudaGetDevice(&device));
    check(cudaPointerGetAttributes(&attributes, array));
    return attributes.type == cudaMemoryTypeDevice && attributes.device == device;
}

// Puts our next work after whatever the caller has queued. A stream does that by itself.
inline void follow_earlier_work(cudaStream_t) {}

// The signals belong to the program, and relaxcc would take some when we first allocate or launch.
inline void leave_signals_alone() {
#ifdef __RELAXCC__
    cpu::leave_signals_alone();
#endif
}

} // namespace relax
