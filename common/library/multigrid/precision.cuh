// Whether the cycle can work in float.
#pragma once

#include "common/library/multigrid/hierarchy.cuh"

namespace relax {

bool float_suffices(const Queue &queue, Arena &scratch, const Hierarchy &h);

} // namespace relax
