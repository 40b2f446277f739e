// Multigrid as a preconditioner.
#pragma once

#include <memory>

#include "common/library/krylov/preconditioner.cuh"
#include "common/library/multigrid/hierarchy.cuh"

namespace relax {

// One K cycle for the hierarchy's finest matrix. The hierarchy must outlast it. `work` has room for
// a value at each node, and the caller may borrow it between cycles.
template <typename Real>
std::unique_ptr<Preconditioner<Real>> k_cycle_for(const Hierarchy &h, Arena &kept, Real *work);

} // namespace relax
