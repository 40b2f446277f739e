// The function to write, and how the grader calls it. Every pointer is to device memory.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/grader/kit/case.h"

// Works in place, on the split layout.
void relax_nine(real *T, int nx, int ny, int sweeps);

static inline void call_answer(Case c, real **arrays) {
    relax_nine(arrays[0], c.nx, c.ny, c.steps);
}
