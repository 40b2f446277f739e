// Small dense systems, on the host.
#pragma once

#include <stddef.h>

// Solves A X = B by Gaussian elimination with row exchanges. A is n by n, and B is n by `columns`,
// both row after row. X replaces B, and A is spoilt.
void solve_dense(double *A, double *B, size_t n, size_t columns);
