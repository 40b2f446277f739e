// The function to write, and how the grader calls it. Every pointer is to device memory.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/grader/kit/case.h"

enum { LEFT, RIGHT, BOTTOM, TOP };

// Leaves the answer in T. `spare` is as large, and holds rubbish.
void relax_plate(real *T, real *spare, int nx, int ny, int sweeps);

static inline void call_answer(Case c, real **arrays) {
    relax_plate(arrays[0], arrays[1], c.nx, c.ny, c.steps);
}
