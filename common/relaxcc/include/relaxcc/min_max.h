// min and max, for the same pairs of types as CUDA has them.
#pragma once

#include "qualifiers.h"

#define RELAXCC_INTEGERS(smaller, larger, Result, A, B)                                            \
    __host__ __device__ inline Result smaller(A a, B b) {                                          \
        return (Result)b < (Result)a ? (Result)b : (Result)a;                                      \
    }                                                                                              \
    __host__ __device__ inline Result larger(A a, B b) {                                           \
        return (Result)a < (Result)b ? (Result)b : (Result)a;                                      \
    }

// A mixed pair is compared as unsigned, so min(-1, 1u) is 1.
#define RELAXCC_EITHER_SIGN(T)                                                                     \
    RELAXCC_INTEGERS(min, max, T, T, T)                                                            \
    RELAXCC_INTEGERS(min, max, unsigned T, unsigned T, unsigned T)                                 \
    RELAXCC_INTEGERS(min, max, unsigned T, T, unsigned T)                                          \
    RELAXCC_INTEGERS(min, max, unsigned T, unsigned T, T)

// Like fmin and fmax these pass over a NaN, but they need no call to the C library.
#define RELAXCC_REALS(Result, A, B)                                                                \
    __host__ __device__ inline Result min(A a, B b) {                                              \
        return (Result)b < (Result)a || __builtin_isnan(a) ? (Result)b : (Result)a;                \
    }                                                                                              \
    __host__ __device__ inline Result max(A a, B b) {                                              \
        return (Result)a < (Result)b || __builtin_isnan(a) ? (Result)b : (Result)a;                \
    }

RELAXCC_EITHER_SIGN(int)
RELAXCC_EITHER_SIGN(long)
RELAXCC_EITHER_SIGN(long long)

RELAXCC_INTEGERS(umin, umax, unsigned, unsigned, unsigned)
RELAXCC_INTEGERS(llmin, llmax, long long, long long, long long)
RELAXCC_INTEGERS(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)

RELAXCC_REALS(float, float, float)
RELAXCC_REALS(double, double, double)
RELAXCC_REALS(double, float, double)
RELAXCC_REALS(double, double, float)

#undef RELAXCC_REALS
#undef RELAXCC_EITHER_SIGN
#undef RELAXCC_INTEGERS
