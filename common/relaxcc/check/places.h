// The places in a program that touch memory, each with a number that fits in a stamp.
#pragma once

#include <vector>

#include "common/relaxcc/watch/lines.h"

namespace check {

using Calls = std::vector<const void *>; // return addresses, from the innermost

Calls current_calls();
unsigned number_place(const Calls &calls);
const Calls &calls_at(unsigned place);

// The reader's lines among the calls, from the innermost.
std::vector<cpu::Line> lines_in(const Calls &calls);

} // namespace check
