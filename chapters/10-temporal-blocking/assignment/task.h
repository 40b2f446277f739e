// The function to write, and how the grader calls it. Every pointer is to device memory.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/grader/kit/case.h"

// Leaves the last step in T. `spare` starts as a copy of it. `power` has a value for each step.
void heat_plate(real *T, real *spare, const real *q, const real *power, int nx, int ny, int steps);

static inline void call_answer(Case c, real **arrays) {
    heat_plate(arrays[0], arrays[1], arrays[2], arrays[3], c.nx, c.ny, c.steps);
}
