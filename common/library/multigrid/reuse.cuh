// Keeping the aggregates when the matrix changes.
#pragma once

#include "common/library/device/segments.cuh"
#include "common/library/multigrid/hierarchy.cuh"

namespace relax {

// Whether they suit a new matrix with the same nodes, in each of its independent segments.
bool aggregates_serve(const Queue &queue, const Hierarchy &h, const Stencil &net, Segments nodes);

// A hierarchy with only the aggregates of another, for fill_hierarchy().
Hierarchy copy_aggregates(const Queue &queue, Arena &kept, const Hierarchy &h);

} // namespace relax
