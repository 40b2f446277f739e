// The smallest assignment there could be: out = 2 in, for nx values.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/grader/kit/case.h"

void double_all(real *out, const real *in, int nx);

static inline void call_answer(Case c, real **arrays) {
    double_all(arrays[1], arrays[0], c.nx);
}
