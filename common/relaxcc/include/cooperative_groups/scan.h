// Prefix sums over a tile or a coalesced group.
#pragma once

#include "reduce.h"

namespace cooperative_groups {

template <class T, class Combine = plus<T>>
__device__ T inclusive_scan(const coalesced_group &group, T value, Combine combine = {},
                            cpu::Site site = cpu::here()) {
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const T earlier = group.shfl_up(value, distance, site);
        if (group.thread_rank() >= distance)
            value = combine(earlier, value);
    }
    return value;
}

template <class T, class Combine = plus<T>>
__device__ T exclusive_scan(const coalesced_group &group, T value, Combine combine = {},
                            cpu::Site site = cpu::here()) {
    const T before = group.shfl_up(inclusive_scan(group, value, combine, site), 1, site);
    return group.thread_rank() == 0 ? T{} : before;
}

} // namespace cooperative_groups
