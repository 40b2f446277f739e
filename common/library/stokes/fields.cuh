// From the unknowns to the caller's arrays.
#pragma once

#include "common/library/stokes/matrix.cuh"

namespace relax {

// Writes those that `flow` asks for. x is the flow that a unit force along `axis` drives, or is
// NULL if there is none.
void export_flow(const Queue &queue, Arena &scratch, const Shape &shape, const StokesMatrix &m,
                 const double *x, int axis, const relax_flow &flow);

} // namespace relax
