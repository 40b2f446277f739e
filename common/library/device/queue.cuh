// Launches and copies, all on the solver's stream.
#pragma once

#include <math.h>
#include <stdint.h>

#include "common/library/device/arena.cuh"

namespace relax {

enum { WARP = 32, THREADS = 256 };

// A grid-stride loop: the launch's threads share out the items, however many there are of each.
#define FOR_EACH(i, count)                                                                         \
    for (int32_t i = blockIdx.x * THREADS + threadIdx.x; (i) < (count); (i) += gridDim.x * THREADS)

// The device memory that a reduction over a whole launch needs. See reduce.cuh.
enum { MAX_TOTALS = 6 };
struct Reduction {
    double *of_blocks, *totals;
    unsigned *finished_blocks;
};

struct Queue {
    cudaStream_t stream;
    int max_blocks;
    Reduction reduction;
};

// For the current device. The queue can be used for as long as the arena's arrays last.
Queue queue_for(cudaStream_t stream, Arena &kept);

template <typename... Parameters, typename... Arguments>
void launch_blocks(const Queue &queue, size_t blocks, void (*kernel)(Parameters...),
                   Arguments... arguments) {
    if (blocks > 0)
        kernel<<<blocks, THREADS, 0, queue.stream>>>(arguments...);
    check(cudaGetLastError());
}

// For a kernel that goes through `count` items with FOR_EACH.
template <typename... Parameters, typename... Arguments>
void launch(const Queue &queue, size_t count, void (*kernel)(Parameters...),
            Arguments... arguments) {
    const size_t enough = (count + THREADS - 1) / THREADS, limit = queue.max_blocks;
    launch_blocks(queue, enough < limit ? enough : limit, kernel, arguments...);
}

template <typename T>
void fill_bytes(const Queue &queue, T *array, int byte, size_t count) {
    if (count > 0)
        check(cudaMemsetAsync(array, byte, count * sizeof(T), queue.stream));
}

// Either end may be on the host.
template <typename T>
void copy(const Queue &queue, T *to, const T *from, size_t count) {
    check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, queue.stream));
}

// Waits for all that has been queued.
template <typename T>
T read(const Queue &queue, const T *on_device) {
    T value = {};
    copy(queue, &value, on_device, 1);
    check(cudaStreamSynchronize(queue.stream));
    return value;
}

// Whether a kernel can use the caller's array where it lies.
bool is_on_device(const void *array);

} // namespace relax
