// Order that threads make for themselves. One writes, calls __threadfence(), and then changes a
// flag by an atomic: that is a release. Another acquires it by reading the flag, with an atomic or
// through a volatile pointer, and from then on follows all that the fence covered.
//
// A lock is a flag that a thread takes, by changing it from zero, and later gives back. Its holder
// needs a fence after taking it too, or the work could begin early.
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
void take_lock(const void *flag, bool by_compare);
void give_lock_back(const void *flag); // it acts as release() if this thread has not taken it
void let_go_of(const void *flag);      // which was claimed, and is no lock after all
bool has_seen_lock();                  // in this launch
bool is_guarded_by_lock(const void *address);
bool has_acquired(Stamp earlier, size_t block);

// Notes a volatile store. Returns another thread's that this one's block has not waited for, or 0.
Stamp replace_volatile_store(const void *flag, Stamp mine);
void note_waited_for(const void *flag);

// Threads that synchronise share what they have fenced and acquired.
void share_fences_in_block();
void share_fences_in_warp(int warp, unsigned lanes);
void forget_fences(); // at the end of a launch

} // namespace check
