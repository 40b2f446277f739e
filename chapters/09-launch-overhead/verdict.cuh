// The stopping test, in a form that the device can apply without asking the host.
#pragma once

#include "common/cuda/kernel.cuh"

// Each iteration of a batch reduces into an entry of its own. The entries start at zero.
typedef struct {
    double *total;        // this iteration's entry
    const double *before; // the entry of the one before, or NULL for the first of a batch
    double threshold;
} Tally;

// A total of NaN ends the solve too.
static inline __host__ __device__ bool ends_solve(double total, double threshold) {
    return !(total > threshold);
}

// The entry before was finished by an earlier launch, so every thread reads the same value. An
// iteration that is skipped leaves its own entry at zero, and so the next is skipped as well.
static inline __device__ bool already_solved(Tally tally) {
    return tally.before && ends_solve(*tally.before, tally.threshold);
}
