// Where two states differ, told so that the pattern points at the mistake.
#pragma once

#include "common/harness/problems/problem.h"

// A NaN differs from everything. The tolerance is in each field's units.
bool states_differ(const Problem *problem, const State *found, const State *wanted,
                   double tolerance);

// Prints on stderr the first wrong cell of the first wrong field, and a map of all of them.
// An iteration of 0 stands for a finished solve.
void print_differences(const char *variant, long iteration, const Problem *problem,
                       const State *found, const State *wanted, double tolerance);
