// The device that programs see. Its limits are those of a T4, the smallest card that courses use.
#pragma once

#include <cstddef>

#include "common/relaxcc/include/cuda_runtime.h"

namespace cpu {

constexpr int MULTIPROCESSORS = 40, THREADS_PER_MULTIPROCESSOR = 1024;
constexpr int BLOCKS_PER_MULTIPROCESSOR = 16, LARGEST_BLOCK = 1024;
constexpr size_t USUAL_SHARED_BYTES = size_t{48} * 1024, MOST_SHARED_BYTES = size_t{64} * 1024;

extern int architecture; // 750 for sm_75

size_t heap_limit();

} // namespace cpu
