// make_float2(x, y) and its kin, one for each of the types in vector_types.h. Valid as C.
#pragma once

#include "vector_types.h"

#define RELAXCC_MAKE(name, parameters, ...)                                                        \
    static __host__ __device__ inline name make_##name parameters {                                \
        const name vector = {__VA_ARGS__};                                                         \
        return vector;                                                                             \
    }

#define RELAXCC_MAKERS(name, T)                                                                    \
    RELAXCC_MAKE(name##1, (T x), x)                                                                \
    RELAXCC_MAKE(name##2, (T x, T y), x, y)                                                        \
    RELAXCC_MAKE(name##3, (T x, T y, T z), x, y, z)                                                \
    RELAXCC_MAKE(name##4, (T x, T y, T z, T w), x, y, z, w)

#define RELAXCC_WIDE_MAKERS(name, T)                                                               \
    RELAXCC_MAKERS(name, T)                                                                        \
    RELAXCC_MAKE(name##4_16a, (T x, T y, T z, T w), x, y, z, w)                                    \
    RELAXCC_MAKE(name##4_32a, (T x, T y, T z, T w), x, y, z, w)

RELAXCC_MAKERS(char, signed char)
RELAXCC_MAKERS(uchar, unsigned char)
RELAXCC_MAKERS(short, short)
RELAXCC_MAKERS(ushort, unsigned short)
RELAXCC_MAKERS(int, int)
RELAXCC_MAKERS(uint, unsigned)
RELAXCC_MAKERS(float, float)
RELAXCC_WIDE_MAKERS(long, long)
RELAXCC_WIDE_MAKERS(ulong, unsigned long)
RELAXCC_WIDE_MAKERS(longlong, long long)
RELAXCC_WIDE_MAKERS(ulonglong, unsigned long long)
RELAXCC_WIDE_MAKERS(double, double)

#undef RELAXCC_WIDE_MAKERS
#undef RELAXCC_MAKERS
#undef RELAXCC_MAKE
