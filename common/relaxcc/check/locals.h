// Which bytes of a thread's own stack have been declared, and not yet set.
#pragma once

#include "common/relaxcc/runtime/block.h"

namespace check {

inline bool is_on_own_stack(const void *address) {
    return (uintptr_t)address - (uintptr_t)cpu::running_fiber().bottom < cpu::STACK_BYTES;
}

// All of these are for addresses on the running thread's stack.
void mark_unset(void *local, size_t bytes);
void store_local(const void *local, size_t bytes);
void load_local(const void *instruction, const void *local, size_t bytes);

} // namespace check
