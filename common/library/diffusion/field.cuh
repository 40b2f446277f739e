// Solving for u, and for the flows that it drives.
#pragma once

#include "common/library/diffusion/iterate.cuh"

namespace relax {

// Writes u and the flows even if it then throws RELAX_CANCELLED or RELAX_NOT_CONVERGED. `flows`
// gets each member's inflows in the caller's units, and the report gets their sums.
void solve_for_field(const System &s, const relax_load &load, const relax_options &options,
                     double *u, std::vector<Flows> *flows, relax_report *report);

} // namespace relax
