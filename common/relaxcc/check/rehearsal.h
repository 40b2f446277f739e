// Whether an undefined value is used, or merely carried.
//
// A thread may well read an unset local, the padding of a struct or an absent lane, and then ignore
// it or only copy it. The hooks cannot follow a value through registers, so we experiment. When a
// block first reads such a value, the process forks twice. Each child rehearses the rest of the
// block with other rubbish in place of all that is undefined, and tells what it stored where. If
// those stores are not the real block's, the value mattered.
#pragma once

#include <functional>
#include <optional>

#include "common/relaxcc/check/findings.h"

namespace check {

bool is_rehearsal();

// Call it before the running block reads an undefined value. In a rehearsal it returns the byte
// with which to fill that first. The key names the read. `describe` is called only if the value may
// have to be reported.
std::optional<unsigned char> meet_undefined(uintptr_t key,
                                            const std::function<Undefined()> &describe);

// While this holds, every store to memory that outlasts the block must be noted before it is made.
extern bool is_noting_stores;
void note_store(const void *address, size_t bytes, unsigned place);

void distrust_rehearsals(); // since the block has done something that never repeats
void end_rehearsals();      // when the block pauses or ends

} // namespace check
