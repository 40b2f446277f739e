// Launches and copies, all on the solver's stream.
#pragma once

#include "common/library/device/arena.cuh"

namespace relax {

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
    Recording *recording; // if the launches are to go into a graph
};

// For the current device. The queue can be used for as long as the arena's arrays last. It
// has room for so many reductions in one launch: see segments.cuh.
Queue queue_for(cudaStream_t stream, Arena &kept, int segments = 1);

template <typename... Parameters, typename... Arguments>
void launch_blocks(const Queue &queue, size_t blocks, void (*kernel)(Parameters...),
                   Arguments... arguments) {
    if (blocks > 0)
        run_blocks(queue.stream, queue.recording, blocks, kernel, arguments...);
}

// For a kernel that goes through `count` items with FOR_EACH.
template <typename... Parameters, typename... Arguments>
void launch(const Queue &queue, size_t count, void (*kernel)(Parameters...),
            Arguments... arguments) {
    const size_t enough = (count + ITEMS_PER_BLOCK - 1) / ITEMS_PER_BLOCK, limit = queue.max_blocks;
    launch_blocks(queue, enough < limit ? enough : limit, kernel, arguments...);
}

template <typename T>
void fill_bytes(const Queue &queue, T *array, int byte, size_t count) {
    if (count > 0)
        set_bytes(queue.stream, array, byte, count * sizeof(T));
}

// Either end may be on the host.
template <typename T>
void copy(const Queue &queue, T *to, const T *from, size_t count) {
    copy_bytes(queue.stream, to, from, count * sizeof(T));
}

// Waits for all that has been queued.
template <typename T>
T read(const Queue &queue, const T *on_device) {
    T value = {};
    read_bytes(queue.stream, &value, on_device, sizeof value);
    return value;
}

} // namespace relax
