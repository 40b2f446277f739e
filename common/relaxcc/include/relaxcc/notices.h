// What a program tells the checker, beyond its loads and stores. In any other build these are
// empty.
#pragma once

#include <stddef.h>
#include <type_traits>

#include "threads.h"

namespace cpu {

void accept_race(Site site);
void notice_waiting(bool is_waiting);
void notice_unset(void *local, size_t bytes);
void notice_read_only(const void *address, size_t bytes);

#ifdef __RELAXCC_CHECK__
#define RELAXCC_IF_CHECKED(call) call
#else
#define RELAXCC_IF_CHECKED(call)
#endif

// For a loop that reads through volatile and stores nothing so. What it reads is taken for a flag.
__host__ __device__ __forceinline__ bool is_waiting(bool goes_on) {
    RELAXCC_IF_CHECKED(notice_waiting(goes_on));
    return goes_on;
}

// For a local variable with no initialiser. Handing out its address makes the compiler report its
// loads and stores.
template <class T>
__host__ __device__ __forceinline__ void leave_unset(T &local __attribute__((unused))) {
    if (std::is_trivial<T>::value && !std::is_empty<T>::value) {
        RELAXCC_IF_CHECKED(notice_unset((void *)__builtin_addressof(local), sizeof(T)));
    }
}

} // namespace cpu
