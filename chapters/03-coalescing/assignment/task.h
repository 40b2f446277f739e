// The function to write, and how the grader calls it. Every pointer is to device memory.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/grader/kit/case.h"

// Leaves the answer in T. `spare` starts as a copy of it. The count of sweeps is even.
void relax_box(real *T, real *spare, int nx, int ny, int nz, int sweeps);

static inline void call_answer(Case c, real **arrays) {
    relax_box(arrays[0], arrays[1], c.nx, c.ny, c.nz, c.steps);
}
