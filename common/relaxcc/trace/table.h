// The trace's table: for each line of each kernel, what its warps asked for.
#pragma once

#include "common/relaxcc/trace/replay.h"

namespace trace {

void count_in_table(const char *kernel, const Request &request);
void forget_table();

} // namespace trace
