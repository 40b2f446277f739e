// CUDA's short vectors, with the sizes and alignments that they have on a GPU. Valid as C.
#pragma once

#include "relaxcc/qualifiers.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and declarations
#define RELAXCC_VECTOR(name, alignment, members)                                                   \
    typedef struct __align__(alignment) name {                                                     \
        members;                                                                                   \
    } name;
// NOLINTEND(bugprone-macro-parentheses)
#define RELAXCC_XY(T) T x, y
#define RELAXCC_XYZ(T) T x, y, z
#define RELAXCC_XYZW(T) T x, y, z, w

// Two or four members are aligned so that one load, of at most 16 bytes, can fetch several.
#define RELAXCC_VECTORS(name, T)                                                                   \
    RELAXCC_VECTOR(name##1, sizeof(T), T x)                                                        \
    RELAXCC_VECTOR(name##2, 2 * sizeof(T), RELAXCC_XY(T))                                          \
    RELAXCC_VECTOR(name##3, sizeof(T), RELAXCC_XYZ(T))                                             \
    RELAXCC_VECTOR(name##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, RELAXCC_XYZW(T))

// Since CUDA 13, a vector of 32 bytes can say how it is aligned.
#define RELAXCC_WIDE_VECTORS(name, T)                                                              \
    RELAXCC_VECTORS(name, T)                                                                       \
    RELAXCC_VECTOR(name##4_16a, 16, RELAXCC_XYZW(T))                                               \
    RELAXCC_VECTOR(name##4_32a, 32, RELAXCC_XYZW(T))

RELAXCC_VECTORS(char, signed char)
RELAXCC_VECTORS(uchar, unsigned char)
RELAXCC_VECTORS(short, short)
RELAXCC_VECTORS(ushort, unsigned short)
RELAXCC_VECTORS(int, int)
RELAXCC_VECTORS(uint, unsigned)
RELAXCC_VECTORS(float, float)
RELAXCC_WIDE_VECTORS(long, long)
RELAXCC_WIDE_VECTORS(ulong, unsigned long)
RELAXCC_WIDE_VECTORS(longlong, long long)
RELAXCC_WIDE_VECTORS(ulonglong, unsigned long long)
RELAXCC_WIDE_VECTORS(double, double)

#undef RELAXCC_WIDE_VECTORS
#undef RELAXCC_VECTORS
#undef RELAXCC_XYZW
#undef RELAXCC_XYZ
#undef RELAXCC_XY
#undef RELAXCC_VECTOR

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __host__ __device__ constexpr dim3(unsigned nx = 1, unsigned ny = 1, unsigned nz = 1) noexcept
        : x(nx), y(ny), z(nz) {}
    __host__ __device__ constexpr dim3(uint3 n) noexcept : x(n.x), y(n.y), z(n.z) {}
    __host__ __device__ constexpr operator uint3() const {
        return {x, y, z};
    }
#endif
} dim3;
