// The function to write, and how the grader calls it. Every pointer is to device memory.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/grader/kit/case.h"
#include "grids.h"

// Leaves in charge[j] what grid point j gets from the `count` particles at x. There are at least 3
// points, and `charge` holds rubbish.
void deposit(real *charge, int points, const real *x, int count);

static inline void call_answer(Case c, real **arrays) {
    deposit(arrays[1], points_for(c.part), arrays[0], c.nx);
}
