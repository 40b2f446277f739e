// What every solver is given and returns.
#pragma once

#include "common/harness/problems/problem.h"
#include "common/harness/stopping/stopping.h"

// Solves in place. A chapter's variants and the CPU references all have this type.
typedef Result Solver(const Problem *problem, const Settings *settings, State *state);
