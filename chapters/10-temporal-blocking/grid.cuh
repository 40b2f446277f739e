#pragma once

#include "common/cuda/helpers.cuh"

// A field whose outermost ring is fixed. Columns from nx up to the pitch are padding, and hold 0.
typedef struct {
    int nx, ny;
    size_t pitch;
} Grid;

static inline __device__ bool is_inner(int index, int count) {
    return index >= 1 && index <= count - 2;
}
