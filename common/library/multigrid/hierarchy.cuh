// Multigrid's set-up: the levels, and how the nodes of each merge into those of the next.
#pragma once

#include <vector>

#include "common/library/device/scan.cuh"
#include "common/library/multigrid/boxes.cuh"
#include "common/library/multigrid/dense.cuh"

namespace relax {

// The last level has only the first three members.
struct Level {
    int count;
    Csr net; // except on level 0, which is the Stencil
    BFloat16 *inverse_diagonal;
    int *aggregate_of; // each node: a node of the next level, or NONE
    Groups aggregates; // the nodes here that each node of the next level stands for
};

struct Hierarchy {
    RoundedStencil finest;
    std::vector<Level> levels; // at least two
    Dense inverse;             // of the last level, which may have no nodes at all
    RoundedStencil aggregated; // the matrix for which the aggregates were chosen
};

// It shares the lists of neighbours.
RoundedStencil rounded_copy(const Queue &queue, Arena &kept, const Stencil &net);

// Every connected piece of the network must have an anchor, or the matrix is singular.
Hierarchy build_hierarchy(const Queue &queue, Arena &kept, AlternatingArenas &scratch,
                          const RoundedStencil &finest, const Lattice &lattice);

// Makes every level's matrix anew from `finest`, in a hierarchy that has only its aggregates.
void fill_hierarchy(const Queue &queue, Arena &kept, AlternatingArenas &scratch,
                    const RoundedStencil &finest, Hierarchy *h);

// Queues, for each node of level 0, the number of the node that stands for it on a level, or NONE.
void number_aggregates(const Queue &queue, const Hierarchy &h, int level, int *numbers);

} // namespace relax
