// Reductions over a tile or a coalesced group.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define RELAXCC_OPERATION(name, combination)                                                       \
    template <class T>                                                                             \
    struct name {                                                                                  \
        __device__ T operator()(T a, T b) const {                                                  \
            return (combination);                                                                  \
        }                                                                                          \
    };

RELAXCC_OPERATION(plus, a + b)
RELAXCC_OPERATION(less, b < a ? b : a)
RELAXCC_OPERATION(greater, a < b ? b : a)
RELAXCC_OPERATION(bit_and, (a & b))
RELAXCC_OPERATION(bit_or, a | b)
RELAXCC_OPERATION(bit_xor, a ^ b)
#undef RELAXCC_OPERATION

// The last tile of a block may be short of threads, so count those that are there.
template <class T, class Combine>
__device__ T reduce(const coalesced_group &group, T value, Combine combine,
                    cpu::Site site = cpu::here()) {
    const unsigned present = __builtin_popcount(__ballot_sync(group.get_mask(), 1, site));
    for (unsigned distance = warpSize / 2; distance > 0; distance /= 2) {
        const T further = group.shfl_down(value, distance, site);
        if (group.thread_rank() + distance < present)
            value = combine(value, further);
    }
    return group.shfl(value, 0, site);
}

template <unsigned Size, class T, class Combine>
__device__ T reduce(const wide_tile<Size> &tile, T value, Combine combine,
                    cpu::Site site = cpu::here()) {
    value = reduce(coalesced_group(~0U), value, combine, site);
    return tile.combine_warps(value, combine, site);
}

} // namespace cooperative_groups
