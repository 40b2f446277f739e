// The kernels that work on one level.
#pragma once

#include "level.cuh"
#include "reduce.cuh"

enum { RED, BLACK };

// A thread for every other column.
__global__ void relax_colour(Level level, int colour, real omega) {
    for (int j = thread_y(); j < level.n; j += threads_in_y()) {
        const int i = 2 * thread_x() + (j + colour) % 2;
        const size_t at = j * level.pitch + i;
        if (is_inner(level, j, i))
            level.u[at] += omega / 4 * (laplacian_h2(level, at) - level.h2 * level.f[at]);
    }
}

__global__ void compute_residual(Level level) {
    const int i = thread_x();
    for (int j = thread_y(); j < level.n; j += threads_in_y())
        if (is_inner(level, j, i))
            level.r[j * level.pitch + i] = residual_at(level, j * level.pitch + i);
}

// Adds up |r| if `power` is 1, and r^2 if it is 2.
__global__ void sum_residual(Level level, int power, double *total) {
    const int i = thread_x();
    double sum = 0;
    for (int j = thread_y(); j < level.n; j += threads_in_y())
        if (is_inner(level, j, i)) {
            const real r = residual_at(level, j * level.pitch + i);
            sum += power == 2 ? r * r : fabs(r);
        }
    add_to_total(total, sum);
}
