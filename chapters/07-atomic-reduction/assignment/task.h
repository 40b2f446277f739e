// The function to write, and how the grader calls it. Every pointer is to device memory.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/grader/kit/case.h"

// Leaves the excess, the row and the column in result[0] to result[2]. `scratch` has room for 4096
// values, and holds rubbish.
void find_hottest(real *result, real *scratch, const real *T, int nx, int ny, dim3 block);

static inline void call_answer(Case c, real **arrays) {
    find_hottest(arrays[1], arrays[2], arrays[0], c.nx, c.ny, dim3(c.block_x, c.block_y));
}
