// From the caller's arrays to the nodes, and back.
#pragma once

#include "common/library/diffusion/system.cuh"

namespace relax {

// Sets b, and x to the guess. Returns the 2-norm of b.
double apply_load(const System &s, const relax_load &load);

// Gives each floating piece a mean of zero, and writes x to the caller's u.
void export_solution(const System &s, double *u);

// Writes, for each cell, the number of the node that stands for it on a level, or -1.
void export_aggregates(const System &s, int level, int *numbers);

// Sums over the faces of a side, each with its conductance c and the drop in u across it. They are
// zero unless the side is fixed.
struct SideSums {
    double inflow; // of c * drop
    double power;  // of c * drop^2
};

SideSums sums_on_side(const System &s, const relax_load &load, int side);

} // namespace relax
