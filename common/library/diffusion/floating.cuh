// Sums over each floating piece: its sources must balance, and its answer gets a mean of zero.
#pragma once

#include "common/library/diffusion/pieces.cuh"

namespace relax {

// Atomics on doubles add in a different order each time, and so round differently. Integer addition
// is associative, so a sum is kept as two integers, in units of 2^-30 and 2^-60 of the largest
// value.
struct FixedPointSum {
    unsigned long long coarse, fine;
};

struct PieceSums {
    FixedPointSum total, magnitude;
    int nodes;
};

// Subtracts from each floating piece its mean. Returns the first node of a piece whose mean was
// more than rounding, or -1. `sums` is scratch with room for each piece, and `largest` is about the
// largest magnitude of the values.
int remove_means(const Queue &queue, const Pieces &pieces, PieceSums *sums, double *values,
                 int count, double largest);

} // namespace relax
