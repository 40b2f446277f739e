// The function to write, and how the grader calls it. Every pointer is to device memory.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/grader/kit/case.h"

// Works in place. `solid` is 1 in a solid cell, and 0 in the fluid.
void relax_flow(real *u, real *v, real *p, const real *solid, int nx, int ny, int iterations);

static inline void call_answer(Case c, real **arrays) {
    relax_flow(arrays[0], arrays[1], arrays[2], arrays[3], c.nx, c.ny, c.steps);
}
