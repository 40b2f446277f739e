// The coarse matrix P^T A P, where P copies an aggregate's value to each of its nodes. It is the
// network that is left when those nodes merge: links between two aggregates add up, and links
// within one vanish.
#pragma once

#include "common/library/device/scan.cuh"
#include "common/library/matrix/network.cuh"

namespace relax {

// For a RoundedStencil or a Csr. The result's arrays come from `home`.
template <typename Network>
Csr galerkin_product(const Queue &queue, Arena &home, Arena &scratch, const Network &net,
                     Groups groups, const int *aggregate_of);

} // namespace relax
