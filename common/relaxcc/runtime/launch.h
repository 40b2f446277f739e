// A kernel with its arguments, and the shape to run it in.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/relaxcc/include/relaxcc/launch.h"

namespace cpu {

struct Launch {
    struct HostPointer {
        uintptr_t disguise;
        int argument;
    };
    struct alignas(64) Line {
        char bytes[64];
    };

    const Kernel *kernel;
    dim3 grid, block;
    size_t shared_bytes;
    bool cooperative;
    std::vector<Line> storage = {};
    std::vector<void *> arguments = {};
    std::vector<HostPointer> host_pointers = {};

    // Which argument, counted from 1, this address came from if that was a host pointer. Else 0.
    int argument_at(const void *address) const;
};

inline size_t volume(dim3 shape) {
    return (size_t)shape.x * shape.y * shape.z;
}

inline uint3 index_in(dim3 shape, size_t rank) {
    const size_t row = rank / shape.x, plane = shape.z == 1 ? 0 : row / shape.y;
    return {(unsigned)(rank - row * shape.x), (unsigned)(row - plane * shape.y), (unsigned)plane};
}

// As in "thread (3, 1) of block 7", with only the dimensions that the shapes have.
std::string spell_thread(dim3 block, size_t thread_rank, dim3 grid, size_t block_rank);

int blocks_per_multiprocessor(const Kernel &kernel, size_t threads, size_t dynamic_shared);

// grid.cpp. Running the threads from last to first exposes races.
extern bool threads_reversed, absent_lanes_spoilt;
extern uint64_t spoilt_lane; // what a shuffle then gets from an absent lane
void run_grid(const Launch &launch);

} // namespace cpu
