// What a Krylov method knows of its preconditioner: it turns a residual r into z, an approximation
// to the solution of A z = r. It need not be the same linear map each time.
//
// These methods are memory-bound, so the interface lets each side do a little of the other's work
// in a kernel that has the values in its registers already. That saves two passes over memory.
#pragma once

#include "common/library/device/reduce.cuh"

namespace relax {

// The preconditioner's input. A smoother's first Jacobi sweep starts from zero, so it is just
// weight * r_i / A_ii and needs no neighbours. Whichever kernel makes r_i takes that sweep too.
struct Residual {
    double *values;
    double *first_sweep; // or NULL, if the preconditioner wants none
    const float *inverse_diagonal;
    double weight;

    __device__ void set(int i, double r) const {
        values[i] = r;
        if (first_sweep)
            first_sweep[i] = weight * inverse_diagonal[i] * r;
    }
};

// A request for the Gram-Schmidt coefficient (z . onto) / denominator, which the kernel that makes
// z can add up as it goes. All three are on the device. If `onto` is NULL, nothing is requested.
struct Projection {
    const double *onto, *denominator;
    double *coefficient;

    // Every thread of that kernel must call it, with its part of z . onto.
    __device__ void finish(Reduction reduction, double part) const {
        double dot[1] = {part};
        if (reduce<1>(reduction, dot))
            *coefficient = *denominator > 0 ? dot[0] / *denominator : 0;
    }
};

struct Preconditioner {
    Residual r = {}; // every entry must be written by r.set() before each apply()
    double *z = NULL;

    // From r to z, leaving r.values as they are. It only queues work, so a graph can record it.
    virtual void apply(const Queue &queue, Projection projection) const = 0;
    virtual ~Preconditioner() = default;
};

} // namespace relax
