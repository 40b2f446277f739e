// Order that threads make for themselves. One writes, calls __threadfence(), and then changes a
// flag by an atomic: that is a release. Another acquires it by reading the flag, with an atomic or
// through a volatile pointer, and from then on follows all that the fence covered.
#pragma once

#include <cstddef>

#include "common/relaxcc/check/stamp.h"
#include "common/relaxcc/include/relaxcc/threads.h"

namespace check {

// These are all about the running thread.
void pass_fence(cpu::Scope scope);
bool has_fenced();
void acquire(const void *flag);
void release(const void *flag);
bool has_acquired(Stamp earlier, size_t block);

// Threads that synchronise share what they have fenced and acquired.
void share_fences_in_block();
void share_fences_in_warp(int warp, unsigned lanes);
void forget_fences(); // at the end of a launch

} // namespace check
