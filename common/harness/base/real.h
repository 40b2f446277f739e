// The floating-point type of every field. `run` is built with double, `run-float` with float.
#pragma once

#include <float.h>

#ifdef RELAX_FLOAT
typedef float real;
#define REAL_NAME "float"
#define REAL_EPSILON FLT_EPSILON
#define REAL_DIGITS 9
#define SMALLEST_SCALE 1e-9
#else
typedef double real;
#define REAL_NAME "double"
#define REAL_EPSILON DBL_EPSILON
#define REAL_DIGITS 17
#define SMALLEST_SCALE 1e-20
#endif

#define PI 3.14159265358979323846

// The largest magnitude accepted as input: a block's sum of its squares still fits in a float.
// A solution must also be zero or reach SMALLEST_SCALE, or its updates and corrections underflow.
#define LARGEST_INPUT 1e15

#ifdef __CUDACC__
#define ON_HOST_AND_DEVICE __host__ __device__
#else
#define ON_HOST_AND_DEVICE
#endif

// Maxima that keep NaN. fmax() drops it, and a diverged field would then look converged.
static inline ON_HOST_AND_DEVICE double larger(double a, double b) {
    return a > b || a != a ? a : b;
}

static inline ON_HOST_AND_DEVICE real larger_real(real a, real b) {
    return a > b || a != a ? a : b;
}

// What is left of a pulse, or of a field that has died away, may be too small for a solver to
// square.
static inline ON_HOST_AND_DEVICE double unless_negligible(double value) {
    return value > -1e-70 && value < 1e-70 ? 0 : value;
}

// For a step of an iteration that may already have arrived, or a cell that is not there.
static inline ON_HOST_AND_DEVICE double ratio_or_zero(double a, double b) {
    return b == 0 ? 0 : a / b;
}
