// What kernels print. As on a GPU it comes out when the host waits, but here in the order of the
// blocks, so that it is the same in every run.
#pragma once

#include "common/relaxcc/runtime/block.h"

namespace cpu {

void take_printed_text(Block &block);

inline void keep_printed_text(Block &block) {
    if (!block.printed.empty())
        take_printed_text(block);
}

void end_round_of_printing(); // a launch has ended, or passed a barrier of its whole grid
void print_waiting_text();
void warn_of_unprinted_text();

} // namespace cpu
