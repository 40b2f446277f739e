// A copy that a group shares out. Here it is done at once, and only the wait orders it.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class Group, class T>
__device__ void memcpy_async(const Group &group, T *to, size_t room, const T *from, size_t count) {
    for (size_t n = group.thread_rank(); n < count && n < room; n += group.size())
        to[n] = from[n];
}

template <class Group, class T>
__device__ void memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
    memcpy_async(group, to, bytes / sizeof(T), from, bytes / sizeof(T));
}

template <class Group>
__device__ void wait(const Group &group, cpu::Site site = cpu::here()) {
    group.sync(site);
}

template <unsigned Stages, class Group>
__device__ void wait_prior(const Group &group, cpu::Site site = cpu::here()) {
    group.sync(site);
}

} // namespace cooperative_groups
