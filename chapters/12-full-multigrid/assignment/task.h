// The function to write, and how the grader calls it. Every pointer is to device memory.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/grader/kit/case.h"

// Improves u in place. `work` has room for 2 n^2 values, and holds rubbish.
void v_cycles(real *u, const real *f, real *work, int n, int cycles);

static inline void call_answer(Case c, real **arrays) {
    v_cycles(arrays[0], arrays[1], arrays[2], c.nx, c.steps);
}
