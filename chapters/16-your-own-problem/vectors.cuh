// The steps of conjugate gradients. Those that need no neighbours run over all the slots, padding
// and all, since it stays zero.
#pragma once

#include "level.cuh"
#include "reduce.cuh"

#define FOR_EACH_SLOT(at, count)                                                                   \
    for (size_t at = (size_t)blockIdx.x * block_size() + thread_in_block(); (at) < (count);        \
         (at) += (size_t)gridDim.x * block_size())

// q = A p. Adds p . q to the total.
__global__ void __launch_bounds__(MAX_BLOCK)
    multiply(real *__restrict__ q, Level<real> A, const real *__restrict__ p, double *total) {
    double sum = 0;
    for (int j = thread_y(); j < A.grid.ny; j += threads_in_y())
        for (int i = 2 * thread_x(); i < min(2 * thread_x() + 2, A.grid.nx); i++) {
            const size_t at = slot(A.grid, j, i);
            const real own = p[at];
            const real outflow = cell_at(A, p, j, i, own).outflow;
            q[at] = outflow;
            sum += own * outflow;
        }
    add_to_total(total, sum);
}

__global__ void divide_by_diagonal(real *z, Level<real> A, const real *r) {
    for (int j = thread_y(); j < A.grid.ny; j += threads_in_y())
        for (int i = 2 * thread_x(); i < min(2 * thread_x() + 2, A.grid.nx); i++) {
            const size_t at = slot(A.grid, j, i);
            z[at] = ratio_or_zero(r[at], cell_at(A, (real *)NULL, j, i, 0).diagonal);
        }
}

__global__ void dot(const real *a, const real *b, size_t count, double *total) {
    double sum = 0;
    FOR_EACH_SLOT (at, count)
        sum += a[at] * b[at];
    add_to_total(total, sum);
}

// Takes the step along p that is still owed, and then turns p to the new direction.
__global__ void update_t_and_p(real *__restrict__ T, real *__restrict__ p,
                               const real *__restrict__ z, real alpha, real beta, size_t count) {
    FOR_EACH_SLOT (at, count) {
        const real stepped = T[at] + alpha * p[at];
        const real turned = z[at] + beta * p[at];
        T[at] = stepped;
        p[at] = turned;
    }
}

// r -= alpha q. Adds r . r to the total.
__global__ void lower_residual(real *__restrict__ r, const real *__restrict__ q, real alpha,
                               size_t count, double *total) {
    double sum = 0;
    FOR_EACH_SLOT (at, count) {
        const real lowered = r[at] - alpha * q[at];
        r[at] = lowered;
        sum += lowered * lowered;
    }
    add_to_total(total, sum);
}
