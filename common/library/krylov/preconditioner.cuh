// What a Krylov method knows of its preconditioner: it turns a residual r into z, an approximation
// to the solution of A z = r. It need not be the same linear map each time. Real is float or
// double.
#pragma once

#include "common/library/device/queue.cuh"
#include "common/library/matrix/bfloat16.cuh"

namespace relax {

// The preconditioner's input, which is kept as r_i / A_ii. That is a Jacobi sweep from zero, so
// whichever kernel makes r_i takes a smoother's first sweep too.
template <typename Real>
struct Residual {
    Real *scaled;
    const BFloat16 *inverse_diagonal;

    __device__ void set(int i, Real r) const {
        scaled[i] = inverse_diagonal[i] * r;
    }
    __device__ Real operator()(int i) const {
        return scaled[i] / inverse_diagonal[i];
    }
};

template <typename Real>
struct Preconditioner {
    Residual<Real> r = {};

    // From r to z, leaving r as it is. It only queues work, so a graph can record it.
    virtual void apply(const Queue &queue, Real *z) const = 0;
    virtual ~Preconditioner() = default;
};

} // namespace relax
