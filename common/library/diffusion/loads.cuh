// The right-hand side, and where the iteration starts.
#pragma once

#include "common/library/diffusion/transfer.cuh"

namespace relax {

// Of a vector, in one member.
struct Magnitude {
    double squares, sum, largest;
};

std::vector<Magnitude> magnitudes_of(const System &s, const double *of_nodes);

// Sets b to what comes in whatever u is: the source, and the flux sides.
void apply_sources(const System &s, const relax_load &load, const BoundaryValues &known);

// Sets b, and x to the guess. Returns the 2-norm of b.
double apply_load(const System &s, const relax_load &load, const BoundaryValues &known);

// Gives each floating piece of x a mean of zero.
void centre_floating_pieces(const System &s);

} // namespace relax
