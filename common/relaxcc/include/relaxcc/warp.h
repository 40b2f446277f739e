// What the lanes of a warp do together: shuffles, votes and matches.
#pragma once

#include <stdint.h>

#include "threads.h"

namespace cpu {

enum class Meeting : unsigned char { sync, shuffle, ballot, match };

// Waits until every live lane of `mask` has come to the same kind of meeting with the same mask.
// Returns the bits that lane `source` offered; or the lanes that offered other than zero, for a
// ballot; or those that offered the same, for a match.
__device__ uint64_t meet(Meeting kind, unsigned mask, uint64_t bits, int source, Site site);

// Lets the warp's other lanes get as far as they can, and returns those that came to this line.
// It keeps lanes in step, as the hardware usually does, but orders nothing.
__host__ __device__ unsigned converge(Site site);

__device__ int lane();

template <class T>
__device__ __forceinline__ T shuffle(unsigned mask, T value, int source, Site site) {
    return same_bits<T>(meet(Meeting::shuffle, mask, same_bits<uint64_t>(value), source, site));
}

// `width` cuts the warp into segments. A lane whose source is beyond its own keeps its value.
__device__ __forceinline__ int lane_at(int source, int width) {
    return (lane() & -width) | (source & (width - 1));
}

__device__ __forceinline__ int lane_below(unsigned delta, int width) {
    const int self = lane(), source = self - (int)(delta % warpSize);
    return source >= (self & -width) ? source : self;
}

__device__ __forceinline__ int lane_above(unsigned delta, int width) {
    const int self = lane(), source = self + (int)(delta % warpSize);
    return source <= (self | (width - 1)) ? source : self;
}

__device__ __forceinline__ int lane_across(int bits, int width) {
    const int self = lane(), source = self ^ (bits & (warpSize - 1));
    return source <= (self | (width - 1)) ? source : self;
}

// Every lane of the mask gets the combination of all their values.
template <class T, class Combine>
__device__ T reduce_lanes(unsigned mask, T value, Combine combine, Site site) {
    unsigned left = (unsigned)meet(Meeting::ballot, mask, 1, 0, site);
    T total = shuffle(mask, value, __builtin_ctz(left), site);
    while (left &= left - 1)
        total = combine(total, shuffle(mask, value, __builtin_ctz(left), site));
    return total;
}

} // namespace cpu

#define RELAXCC_HERE cpu::Site site = cpu::here()

__device__ __forceinline__ void __syncwarp(unsigned mask = 0xffffffffU, RELAXCC_HERE) {
    cpu::meet(cpu::Meeting::sync, mask, 0, 0, site);
}

__device__ __forceinline__ unsigned __activemask(RELAXCC_HERE) {
    return cpu::converge(site);
}

__device__ __forceinline__ unsigned __ballot_sync(unsigned mask, int predicate, RELAXCC_HERE) {
    return (unsigned)cpu::meet(cpu::Meeting::ballot, mask, predicate != 0, 0, site);
}

__device__ __forceinline__ int __any_sync(unsigned mask, int predicate, RELAXCC_HERE) {
    return __ballot_sync(mask, predicate, site) != 0;
}

__device__ __forceinline__ int __all_sync(unsigned mask, int predicate, RELAXCC_HERE) {
    return __ballot_sync(mask, !predicate, site) == 0;
}

__device__ __forceinline__ int __uni_sync(unsigned mask, int predicate, RELAXCC_HERE) {
    const int all = __all_sync(mask, predicate, site), any = __any_sync(mask, predicate, site);
    return all || !any;
}

// Overloads and not templates, so that a type which CUDA cannot shuffle is refused here too.
#define RELAXCC_SHUFFLE(T, name, Operand, source_of)                                               \
    __device__ __forceinline__ T name(unsigned mask, T value, Operand operand,                     \
                                      int width = warpSize, RELAXCC_HERE) {                        \
        return cpu::shuffle(mask, value, cpu::source_of(operand, width), site);                    \
    }

#define RELAXCC_WARP_CALLS(T)                                                                      \
    RELAXCC_SHUFFLE(T, __shfl_sync, int, lane_at)                                                  \
    RELAXCC_SHUFFLE(T, __shfl_up_sync, unsigned, lane_below)                                       \
    RELAXCC_SHUFFLE(T, __shfl_down_sync, unsigned, lane_above)                                     \
    RELAXCC_SHUFFLE(T, __shfl_xor_sync, int, lane_across)                                          \
    __device__ __forceinline__ unsigned __match_any_sync(unsigned mask, T value, RELAXCC_HERE) {   \
        return (unsigned)cpu::meet(cpu::Meeting::match, mask, cpu::same_bits<uint64_t>(value), 0,  \
                                   site);                                                          \
    }                                                                                              \
    __device__ __forceinline__ unsigned __match_all_sync(unsigned mask, T value, int *agree,       \
                                                         RELAXCC_HERE) {                           \
        const unsigned same = __match_any_sync(mask, value, site);                                 \
        *agree = same == __ballot_sync(mask, 1, site);                                             \
        return *agree ? mask : 0;                                                                  \
    }

RELAXCC_WARP_CALLS(int)
RELAXCC_WARP_CALLS(unsigned)
RELAXCC_WARP_CALLS(long)
RELAXCC_WARP_CALLS(unsigned long)
RELAXCC_WARP_CALLS(long long)
RELAXCC_WARP_CALLS(unsigned long long)
RELAXCC_WARP_CALLS(float)
RELAXCC_WARP_CALLS(double)

#if __RELAXCC_ARCH__ >= 800
#define RELAXCC_REDUCE(T, name, combination)                                                       \
    __device__ inline T name(unsigned mask, T value, RELAXCC_HERE) {                               \
        return cpu::reduce_lanes(mask, value, [](T a, T b) { return (combination); }, site);       \
    }

RELAXCC_REDUCE(int, __reduce_add_sync, a + b)
RELAXCC_REDUCE(int, __reduce_min_sync, a < b ? a : b)
RELAXCC_REDUCE(int, __reduce_max_sync, a > b ? a : b)
RELAXCC_REDUCE(unsigned, __reduce_add_sync, a + b)
RELAXCC_REDUCE(unsigned, __reduce_min_sync, a < b ? a : b)
RELAXCC_REDUCE(unsigned, __reduce_max_sync, a > b ? a : b)
RELAXCC_REDUCE(unsigned, __reduce_and_sync, (a & b))
RELAXCC_REDUCE(unsigned, __reduce_or_sync, a | b)
RELAXCC_REDUCE(unsigned, __reduce_xor_sync, a ^ b)
#undef RELAXCC_REDUCE
#endif

#undef RELAXCC_WARP_CALLS
#undef RELAXCC_SHUFFLE
#undef RELAXCC_HERE
