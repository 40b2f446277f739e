// Complex numbers for CUDA's libraries: x is the real part and y the imaginary. Valid as C.
#pragma once

#include <math.h>

#include "vector_types.h"

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define RELAXCC_FUNCTION static __host__ __device__ inline

// The names for floats end in f, as they do in the C library. Division first scales the divisor,
// whose square could otherwise overflow.
#define RELAXCC_COMPLEX(Complex, Real, f)                                                          \
    RELAXCC_FUNCTION Complex make_##Complex(Real real, Real imaginary) {                           \
        const Complex z = {real, imaginary};                                                       \
        return z;                                                                                  \
    }                                                                                              \
    RELAXCC_FUNCTION Real cuCreal##f(Complex z) {                                                  \
        return z.x;                                                                                \
    }                                                                                              \
    RELAXCC_FUNCTION Real cuCimag##f(Complex z) {                                                  \
        return z.y;                                                                                \
    }                                                                                              \
    RELAXCC_FUNCTION Real cuCabs##f(Complex z) {                                                   \
        return hypot##f(z.x, z.y);                                                                 \
    }                                                                                              \
    RELAXCC_FUNCTION Complex cuConj##f(Complex z) {                                                \
        return make_##Complex(z.x, -z.y);                                                          \
    }                                                                                              \
    RELAXCC_FUNCTION Complex cuCadd##f(Complex a, Complex b) {                                     \
        return make_##Complex(a.x + b.x, a.y + b.y);                                               \
    }                                                                                              \
    RELAXCC_FUNCTION Complex cuCsub##f(Complex a, Complex b) {                                     \
        return make_##Complex(a.x - b.x, a.y - b.y);                                               \
    }                                                                                              \
    RELAXCC_FUNCTION Complex cuCmul##f(Complex a, Complex b) {                                     \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                       \
    }                                                                                              \
    RELAXCC_FUNCTION Complex cuCfma##f(Complex a, Complex b, Complex c) {                          \
        return cuCadd##f(cuCmul##f(a, b), c);                                                      \
    }                                                                                              \
    RELAXCC_FUNCTION Complex cuCdiv##f(Complex a, Complex b) {                                     \
        const Real size = cuCabs##f(b);                                                            \
        const Complex turned = cuCmul##f(a, make_##Complex(b.x / size, -b.y / size));              \
        return make_##Complex(turned.x / size, turned.y / size);                                   \
    }

RELAXCC_COMPLEX(cuFloatComplex, float, f)
RELAXCC_COMPLEX(cuDoubleComplex, double, )

RELAXCC_FUNCTION cuComplex make_cuComplex(float real, float imaginary) {
    return make_cuFloatComplex(real, imaginary);
}

RELAXCC_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) {
    return make_cuDoubleComplex((double)z.x, (double)z.y);
}

RELAXCC_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
    return make_cuFloatComplex((float)z.x, (float)z.y);
}

#undef RELAXCC_COMPLEX
#undef RELAXCC_FUNCTION
