// How well a material conducts as a whole. The system must not be a batch.
#pragma once

#include "common/library/diffusion/iterate.cuh"

namespace relax {

// The two sides across the axis must be fixed, and the only anchors.
double solve_for_conductivity(const System &s, int axis, const relax_options &options,
                              relax_report *report);

// Every side must be periodic, with two cells or more between them, and there must be no anchors.
void solve_for_tensor(System &s, const relax_options &options, double tensor[3][3],
                      relax_report *report);

} // namespace relax
