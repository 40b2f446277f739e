// The direct solver for the coarsest level: the inverse of its matrix, stored in full.
#pragma once

#include "common/library/krylov/preconditioner.cuh"
#include "common/library/matrix/network.cuh"

namespace relax {

struct Dense {
    int count;
    double *table; // count rows of count + 1
    __device__ double &at(int row, int column) const {
        return table[row * (count + 1) + column];
    }
};

Dense invert(const Queue &queue, Arena &kept, Arena &scratch, const Csr &net);

// Queues x = inverse * r.
template <typename Real>
void queue_dense_solve(const Queue &queue, const Dense &inverse, Real *x, Residual<Real> r);

} // namespace relax
