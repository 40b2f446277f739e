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

// Subtracts from each floating piece its mean. Returns, for each member, the first node of a piece
// whose mean was more than rounding, or -1. `sums` is scratch with room for each piece, and
// `largest` is about the largest magnitude of each member's values.
std::vector<int> remove_means(const Queue &queue, const Pieces &pieces, PieceSums *sums,
                              Segments members, double *values, Values largest);

// Shifts each floating piece so that its root is at zero, as it is in the solution.
void move_roots_to_zero(const Queue &queue, const Pieces &pieces, double *x, int count);

// For each member, whether the values change sign from node to node as noise does.
std::vector<bool> look_like_noise(const Queue &queue, const Discretisation &grid,
                                  const double *values);

} // namespace relax
