// The functions to write, and how the grader calls them. Every pointer is to device memory.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/grader/kit/case.h"

// Each value of `out` is a weighted mean of T's and those to its left and right. The ends of a row
// stand in for the neighbours that they lack.
void blur(real *out, const real *T, int nx, int ny);

// sums[j] is a weight times the sum of row j.
void sum_rows(real *sums, const real *T, int nx, int ny);

// Returns a weight times the mean of T. `scratch` has room for 16 values.
double find_mean(real *scratch, const real *T, int nx, int ny);

// out[j][i] is T[j][i] times (1 + a weight times j).
void weigh_rows(real *out, const real *T, int nx, int ny);

static inline void call_answer(Case c, real **arrays) {
    if (c.part == 0)
        blur(arrays[1], arrays[0], c.nx, c.ny);
    if (c.part == 1)
        sum_rows(arrays[1], arrays[0], c.nx, c.ny);
    if (c.part == 2) {
        const real mean = find_mean(arrays[2], arrays[0], c.nx, c.ny);
        copy_to_device(arrays[1], &mean, sizeof mean);
    }
    if (c.part == 3)
        weigh_rows(arrays[1], arrays[0], c.nx, c.ny);
}
