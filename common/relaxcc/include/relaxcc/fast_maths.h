// The intrinsics that trade accuracy for speed on a GPU. Here they lose no accuracy, but they keep
// the limits on their arguments.
//
// glibc declares most of these names, as noexcept, and exports none of them. The definitions here
// complete its declarations.
#pragma once

#include <math.h>

#include "qualifiers.h"

#define RELAXCC_FAST(name)                                                                         \
    __device__ inline float __##name(float x) noexcept {                                           \
        return name(x);                                                                            \
    }

RELAXCC_FAST(sinf)
RELAXCC_FAST(cosf)
RELAXCC_FAST(tanf)
RELAXCC_FAST(tanhf)
RELAXCC_FAST(expf)
RELAXCC_FAST(logf)
RELAXCC_FAST(log2f)
RELAXCC_FAST(log10f)

#undef RELAXCC_FAST

#ifndef __APPLE__ // whose C library has both
__device__ inline float __exp10f(float x) noexcept {
    return powf(10, x);
}

__device__ inline void __sincosf(float x, float *sine, float *cosine) noexcept {
    *sine = sinf(x);
    *cosine = cosf(x);
}
#endif

// A GPU takes the logarithm of x, so that a negative x gives NaN even when it is only squared.
__device__ inline float __powf(float x, float y) noexcept {
    return (float)exp2(y * log2((double)x));
}

// A GPU multiplies by 1/y, which it flushes to zero when y is huge.
__device__ inline float __fdividef(float x, float y) {
    return fabsf(y) > 0x1p126f ? x * copysignf(0, y) : x / y;
}

__device__ inline float __saturatef(float x) {
    return x > 1 ? 1 : x > 0 ? x : 0; // NaN gives 0
}
