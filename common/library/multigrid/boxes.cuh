// The finest level's first pass of aggregation, which knows that the nodes lie on a grid. It cuts
// the grid into small boxes, and merges the nodes of each along their good links. That does the
// work of three matchings, and leaves aggregates with fewer neighbours.
#pragma once

#include "common/library/device/scan.cuh"
#include "common/library/multigrid/matching.cuh"

namespace relax {

// Where the nodes lie: in one of several grids, which are numbered one after another, with x
// running fastest. The nodes are in the order of their cells.
struct Lattice {
    int cells[3], grids; // no grids means that we do not know
    Numbering cell_of;   // each node
};

// The result takes over `aggregate_of`, which has room for each node. The rest is in `scratch`.
Matching merge_in_boxes(const Queue &queue, Arena &scratch, int *aggregate_of,
                        const RoundedStencil &net, const Lattice &lattice,
                        const BFloat16 *inverse_diagonal, float threshold);

} // namespace relax
