// What flows through the boundaries, and through each face.
#pragma once

#include <array>

#include "common/library/diffusion/loads.cuh"

namespace relax {

// Sums over the faces of a boundary in one member, each with its conductance c, the value beyond
// it, and the drop from that to x.
struct BoundarySums {
    double inflow; // of c * drop
    double power;  // of c * drop^2
    double load;   // of |c * value|, to which the rounding error of the inflow is proportional
};

// Empty if there is no such boundary.
std::vector<BoundarySums> sums_on(const System &s, int boundary, Values values, const double *x);

// Into one member, in the system's units.
struct Flows {
    std::array<double, SIDES + 1> inflows; // through each side, and from the pinned cells
    double load;                           // of all its boundaries
};

std::vector<Flows> flows_of(const System &s, const BoundaryValues &known);

// Sets b to the residual of x. It takes the difference across each boundary face before it
// multiplies, so it has none of the rounding error of b - A x. Floating pieces get zero. Returns,
// for each member, the sum of |source - d x|.
std::vector<double> set_exact_residual(const System &s, const relax_load &load,
                                       const BoundaryValues &known);

// From x to the caller's array for the faces across an axis.
void export_fluxes(System &s, const BoundaryValues &known, int axis, double *fluxes);

} // namespace relax
