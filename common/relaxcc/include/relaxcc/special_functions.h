// The functions of CUDA's maths library that a C library may lack. All work in double precision.
//
// Which of them it has depends on the system and its age. So each is a template with nothing to
// deduce, which gives way without a clash to a plain function with the same name and parameters.
#pragma once

#include <math.h>

#include "qualifiers.h"

namespace cpu {

constexpr double pi = 3.14159265358979323846;
constexpr double root_of_pi = 1.77245385090551602730;
constexpr double root_of_two = 1.41421356237309504880;

// Whole turns are taken off before multiplying by pi, which is exact, so sinpi(1) is exactly 0.
__host__ __device__ inline double sine_of_pi_times(double x) {
    double angle = remainder(x, 2.0);
    if (fabs(angle) > 0.5)
        angle = copysign(1.0, angle) - angle;
    return angle == 0 ? copysign(0.0, x) : sin(pi * angle);
}

__host__ __device__ inline double cosine_of_pi_times(double x) {
    return sin(pi * (0.5 - fabs(remainder(x, 2.0))));
}

// exp(x^2) erfc(x). Beyond 25 the factors leave the range of a double, and a series takes over.
__host__ __device__ inline double scaled_erfc(double x) {
    if (x < -27)
        return HUGE_VAL;
    if (x < 25) {
        const double square = x * x, lost = fma(x, x, -square);
        return exp(square) * erfc(x) * (1 + lost);
    }
    double sum = 1;
    for (int k = 8; k > 0; k--)
        sum = 1 - sum * (k - 0.5) / (x * x);
    return sum / x / root_of_pi;
}

// Newton's method, for |y| <= 1/2.
__host__ __device__ inline double inverse_erf_near_zero(double y) {
    double x = y * root_of_pi / 2;
    for (int step = 0; step < 5; step++)
        x -= (erf(x) - y) * exp(x * x) * root_of_pi / 2;
    return x;
}

// Newton's method on log(erfc(x)), which is close to a parabola however small y <= 1/2 is.
__host__ __device__ inline double inverse_erfc_in_tail(double y) {
    if (y == 0)
        return HUGE_VAL;
    const double target = log(y);
    double x = sqrt(-target);
    for (int step = 0; step < 6; step++) {
        const double scaled = scaled_erfc(x);
        x += (log(scaled) - x * x - target) * scaled * root_of_pi / 2;
    }
    return x;
}

__host__ __device__ inline double inverse_erf(double y) {
    return fabs(y) <= 0.5 ? inverse_erf_near_zero(y)
                          : copysign(inverse_erfc_in_tail(1 - fabs(y)), y);
}

__host__ __device__ inline double inverse_erfc(double y) {
    if (y > 1.5)
        return -inverse_erfc_in_tail(2 - y);
    return y >= 0.5 ? inverse_erf_near_zero(1 - y) : inverse_erfc_in_tail(y);
}

// The modified Bessel function of order 0 or 1, from its power series.
__host__ __device__ inline double bessel_i(int order, double x) {
    double term = order == 0 ? 1 : x / 2, sum = term;
    for (int k = 1; fabs(term) > fabs(sum) * 1e-17; k++) {
        term *= x * x / (4.0 * k * (k + order));
        sum += term;
    }
    return sum;
}

template <class Real>
__host__ __device__ inline double length_of(int count, const Real *components) {
    double length = 0;
    for (int i = 0; i < count; i++)
        length = hypot(length, (double)components[i]);
    return length;
}

} // namespace cpu

#define RELAXCC_FUNCTION(side, Real, name, parameters, value)                                      \
    template <class = void>                                                                        \
    side inline Real name parameters {                                                             \
        return (Real)(value);                                                                      \
    }

// For a double, for a float, and for a float under the name that ends in f.
#define RELAXCC_OF_X(side, name, value)                                                            \
    RELAXCC_FUNCTION(side, double, name, (double x), value)                                        \
    RELAXCC_FUNCTION(side, float, name, (float x), value)                                          \
    RELAXCC_FUNCTION(side, float, name##f, (float x), value)

RELAXCC_OF_X(__host__ __device__, rsqrt, 1 / sqrt((double)x))
RELAXCC_OF_X(__host__ __device__, rcbrt, 1 / cbrt((double)x))
RELAXCC_OF_X(__host__ __device__, exp10, pow(10.0, (double)x))
RELAXCC_OF_X(__host__ __device__, sinpi, cpu::sine_of_pi_times(x))
RELAXCC_OF_X(__host__ __device__, cospi, cpu::cosine_of_pi_times(x))
RELAXCC_OF_X(__host__ __device__, erfcx, cpu::scaled_erfc(x))
RELAXCC_OF_X(__host__ __device__, erfinv, cpu::inverse_erf(x))
RELAXCC_OF_X(__host__ __device__, erfcinv, cpu::inverse_erfc(x))
RELAXCC_OF_X(__host__ __device__, normcdf, erfc(-x / cpu::root_of_two) / 2)
RELAXCC_OF_X(__host__ __device__, normcdfinv, 0 - cpu::inverse_erfc(2.0 * x) * cpu::root_of_two)
RELAXCC_OF_X(__device__, cyl_bessel_i0, cpu::bessel_i(0, x))
RELAXCC_OF_X(__device__, cyl_bessel_i1, cpu::bessel_i(1, x))

// macOS has these for doubles only.
RELAXCC_FUNCTION(__host__ __device__, float, j0f, (float x), j0((double)x))
RELAXCC_FUNCTION(__host__ __device__, float, j1f, (float x), j1((double)x))
RELAXCC_FUNCTION(__host__ __device__, float, jnf, (int n, float x), jn(n, (double)x))
RELAXCC_FUNCTION(__host__ __device__, float, y0f, (float x), y0((double)x))
RELAXCC_FUNCTION(__host__ __device__, float, y1f, (float x), y1((double)x))
RELAXCC_FUNCTION(__host__ __device__, float, ynf, (int n, float x), yn(n, (double)x))

// A length, and its reciprocal under the same name after an r.
#define RELAXCC_LENGTH(Real, name, parameters, value)                                              \
    RELAXCC_FUNCTION(__device__, Real, name, parameters, value)                                    \
    RELAXCC_FUNCTION(__device__, Real, r##name, parameters, 1 / (value))

#define RELAXCC_LENGTHS(Real, f)                                                                   \
    RELAXCC_FUNCTION(__device__, Real, rhypot##f, (Real x, Real y), 1 / hypot(x, y))               \
    RELAXCC_LENGTH(Real, norm3d##f, (Real x, Real y, Real z), hypot(hypot(x, y), z))               \
    RELAXCC_LENGTH(Real, norm4d##f, (Real x, Real y, Real z, Real w),                              \
                   hypot(hypot(x, y), hypot(z, w)))                                                \
    RELAXCC_LENGTH(Real, norm##f, (int count, const Real *components),                             \
                   cpu::length_of(count, components))

RELAXCC_LENGTHS(double, )
RELAXCC_LENGTHS(float, f)

RELAXCC_FUNCTION(__device__, double, fdivide, (double x, double y), x / y)
RELAXCC_FUNCTION(__device__, float, fdividef, (float x, float y), x / y)

#define RELAXCC_SINE_AND_COSINE(Real, name, sine_of, cosine_of)                                    \
    template <class = void>                                                                        \
    __host__ __device__ inline void name(Real x, Real *sine, Real *cosine) {                       \
        *sine = (Real)sine_of(x);                                                                  \
        *cosine = (Real)cosine_of(x);                                                              \
    }

RELAXCC_SINE_AND_COSINE(double, sincos, sin, cos)
RELAXCC_SINE_AND_COSINE(float, sincos, sinf, cosf)
RELAXCC_SINE_AND_COSINE(float, sincosf, sinf, cosf)
RELAXCC_SINE_AND_COSINE(double, sincospi, cpu::sine_of_pi_times, cpu::cosine_of_pi_times)
RELAXCC_SINE_AND_COSINE(float, sincospi, cpu::sine_of_pi_times, cpu::cosine_of_pi_times)
RELAXCC_SINE_AND_COSINE(float, sincospif, cpu::sine_of_pi_times, cpu::cosine_of_pi_times)

#undef RELAXCC_SINE_AND_COSINE
#undef RELAXCC_LENGTHS
#undef RELAXCC_LENGTH
#undef RELAXCC_OF_X
#undef RELAXCC_FUNCTION
