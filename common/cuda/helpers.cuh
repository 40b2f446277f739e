// What a chapter's solver.cu includes: the shared types, and short forms of CUDA's plumbing.
#pragma once

#include <cuda_runtime.h>

#include "common/relax.h"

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

void *device_allocate(size_t bytes);
real *device_zeros(size_t count);
void device_free(void *memory);

void copy_to_device(void *device, const void *host, size_t bytes);
void copy_to_host(void *host, const void *device, size_t bytes);

// Allocates device memory for a field, and copies it there.
real *device_copy_of(Field field);

// Copies of a field whose rows start `row_stride` values apart on the device.
void upload_rows(real *device, size_t row_stride, Field field);
void download_rows(Field field, const real *device, size_t row_stride);

// Host memory that the device can copy to and from while the host gets on with something else.
void *page_locked_allocate(size_t bytes);
void page_locked_free(void *memory);

// What a stream is given between these two calls is not run, but recorded as a graph.
void begin_graph(cudaStream_t stream);
cudaGraphExec_t end_graph(cudaStream_t stream);

// How many blocks of a kernel the whole device can hold at once.
int resident_blocks(const void *kernel, int threads);

static inline void swap_pointers(real **a, real **b) {
    real *const first = *a;
    *a = *b;
    *b = first;
}

// count / each, rounded up.
static inline size_t divide_up(size_t count, size_t each) {
    return (count + each - 1) / each;
}

static inline size_t round_up(size_t count, size_t multiple) {
    return divide_up(count, multiple) * multiple;
}

enum { WARP = 32, MAX_BLOCK = 1024, MAX_GRID_Y = 65535 };

static inline dim3 block_of(const Settings *settings) {
    return dim3(settings->block.x, settings->block.y);
}

// Enough blocks for nx by ny threads, but at most max_y in y. Kernels loop to cover the rest.
static inline dim3 grid_for(size_t nx, size_t ny, dim3 block, size_t max_y) {
    const size_t y = divide_up(ny, block.y);
    return dim3((unsigned)divide_up(nx, block.x), (unsigned)(y < max_y ? y : max_y));
}

// Like grid_for(), with no more blocks than the device can hold at once.
static inline dim3 one_wave(const void *kernel, size_t nx, size_t ny, dim3 block) {
    const size_t rows = resident_blocks(kernel, block.x * block.y) / divide_up(nx, block.x);
    return grid_for(nx, ny, block, rows > 1 ? rows : 1);
}

// Starts bringing an address into the L2 cache, without waiting for it or spending a register on
// it.
static inline __device__ void prefetch(const void *address) {
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
#else
    (void)address;
#endif
}

// A thread's position among all the threads of its launch, and how many there are in y.
static inline __device__ int thread_x(void) {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

static inline __device__ int thread_y(void) {
    return blockIdx.y * blockDim.y + threadIdx.y;
}

static inline __device__ int threads_in_y(void) {
    return gridDim.y * blockDim.y;
}

// A thread's number within its block, which decides its warp and lane, and the block's size.
static inline __device__ int thread_in_block(void) {
    return threadIdx.y * blockDim.x + threadIdx.x;
}

static inline __device__ int block_size(void) {
    return blockDim.x * blockDim.y;
}
