// The blocks that the program has from malloc and new, so that a copy can be held to their sizes
// and their lifetimes. That takes glibc, which lets a program wrap its allocator.
#pragma once

#include "common/relaxcc/runtime/watcher.h"

namespace check {

cpu::Watcher::HostBlock host_block_at(const void *address);

} // namespace check
