// Poisson's equation on a fluid's cells, by the modes of each axis.
#pragma once

#include "common/harness/problems/fluid.h"

// Replaces f with the phi that has laplacian(phi) = f, less f's mean. No wall lets anything
// through.
void solve_for_potential(const Problem *problem, double *f);
