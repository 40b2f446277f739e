// Joins objects to the runtime, and to the checker or the trace if they were built for one.
#pragma once

#include "compile.h"

namespace relaxcc {

void link_program(const Build &build, const Strings &objects, const std::string &output);

} // namespace relaxcc
