// Which bytes of a thread's own stack have been declared, and not yet set.
#pragma once

#include <cstring>

#include "common/relaxcc/runtime/block.h"

namespace check {

inline bool is_on_own_stack(const void *address) {
    return (uintptr_t)address - (uintptr_t)cpu::running_fiber().bottom < cpu::STACK_BYTES;
}

// A byte for each byte of one stack, which is 1 if that is unset.
struct StackMarks {
    const char *bottom;
    unsigned char *marks;
};
extern StackMarks latest_stack;
StackMarks marks_for_stack(const char *bottom);

// The rest are for addresses on the running thread's stack.
inline unsigned char *marks_at(const void *local) {
    const char *bottom = cpu::running_fiber().bottom;
    if (bottom != latest_stack.bottom)
        latest_stack = marks_for_stack(bottom);
    return latest_stack.marks + ((const char *)local - bottom);
}

void mark_unset(void *local, size_t bytes);
void load_local(const void *instruction, const void *local, size_t bytes);

inline void store_local(const void *local, size_t bytes) {
    memset(marks_at(local), 0, bytes);
}

template <size_t BYTES>
bool is_all_set(const void *local) {
    constexpr unsigned char NO_MARKS[BYTES] = {};
    return memcmp(marks_at(local), NO_MARKS, BYTES) == 0;
}

} // namespace check
