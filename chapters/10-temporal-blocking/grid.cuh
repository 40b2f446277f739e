#pragma once

#include "common/cuda/kernel.cuh"
#include "common/cuda/pitched.cuh"

// The outermost ring of a field is fixed.
static inline __device__ bool is_inner(int index, int count) {
    return index >= 1 && index <= count - 2;
}
