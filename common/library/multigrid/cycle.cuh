// Multigrid as a preconditioner.
#pragma once

#include <memory>

#include "common/library/krylov/preconditioner.cuh"
#include "common/library/multigrid/hierarchy.cuh"

namespace relax {

// One K cycle for the hierarchy's finest matrix. The hierarchy must outlast it. `work` has room for
// two doubles a node, and holds z and the first sweep. The caller may borrow it between solves.
std::unique_ptr<Preconditioner> k_cycle_for(const Hierarchy &h, Arena &kept, double *work);

} // namespace relax
