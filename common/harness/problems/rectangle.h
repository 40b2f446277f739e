// The exact solution of the discrete equations on a rectangle with one temperature on each edge.
#pragma once

#include "common/harness/problems/problem.h"

#define RECTANGLE_ERROR_NAME "largest distance from the exact discrete solution"

// The largest |T - exact|. Negative above 2^27 unknowns, where summing the series takes minutes.
double rectangle_error(const Problem *problem, const State *state);
