// How easily a fluid seeps through a sample. See relax_permeability().
#pragma once

#include "common/library/device/arena.cuh"

namespace relax {

double solve_for_permeability(const Memory &memory, const relax_sample &sample, int axis,
                              relax_flow *flow, relax_options options, relax_report *report);

void solve_for_permeability_tensor(const Memory &memory, const relax_sample &sample,
                                   double tensor[3][3], relax_flow *flow, relax_options options,
                                   relax_report *report);

} // namespace relax
