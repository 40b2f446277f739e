// The backend for a CUDA compiler: nvcc, or relaxcc when it checks or traces. See backend.cuh.
#pragma once

#include <math.h>
#include <stdint.h>

#include <type_traits>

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

// A graph that is being made, in which each launch follows the last.
struct Recording {
    cudaGraph_t graph;
    cudaGraphNode_t last;
};

// The arguments have the kernel's own types, since a graph copies their bytes.
template <typename... Parameters>
void run_blocks(cudaStream_t stream, Recording *recording, size_t blocks,
                void (*kernel)(Parameters...), std::decay_t<Parameters>... arguments) {
    if (!recording) {
        kernel<<<blocks, THREADS, 0, stream>>>(arguments...);
        check(cudaGetLastError());
        return;
    }
    void *addresses[] = {(void *)&arguments...};
    cudaKernelNodeParams node = {};
    node.func = (void *)kernel;
    node.gridDim = dim3((unsigned)blocks);
    node.blockDim = dim3(THREADS);
    node.kernelParams = addresses;
    const cudaGraphNode_t before = recording->last;
    check(cudaGraphAddKernelNode(&recording->last, recording->graph, before ? &before : NULL,
                                 before ? 1 : 0, &node));
}

// nvcc lists the architectures that it compiles for, oldest first, as 750 for sm_75.
#ifdef __CUDA_ARCH_LIST__
constexpr int ARCHITECTURES[] = {__CUDA_ARCH_LIST__};
#else
constexpr int ARCHITECTURES[] = {0};
#endif

// Those that are new enough for this build.
inline int usable_devices() {
    int count = 0, usable = 0;
    cudaGetDeviceCount(&count);
    for (int device = 0; device < count; device++) {
        int major = 0, minor = 0;
        cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
        cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
        usable += 100 * major + 10 * minor >= ARCHITECTURES[0];
    }
    cudaGetLastError(); // having no driver is an answer, and not a failure
    return usable;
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
