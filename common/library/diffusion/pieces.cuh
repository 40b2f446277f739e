// The connected components of the network, which we call pieces. A piece floats if it has no
// anchor. It is then a pure Neumann problem, and any constant can be added to its solution.
#pragma once

#include "common/library/diffusion/assemble.cuh"

namespace relax {

struct Pieces {
    bool percolates[3]; // whether one piece joins the two fixed sides across an axis
    int floating;
    int *piece_of; // each node, if any piece floats: which of those it is in, or -1
    int *roots;    // of each floating piece: the node that has been given an anchor
};

// Also gives one node of each floating piece an anchor, so that the matrix is not singular.
Pieces find_pieces(const Queue &queue, Arena &kept, Arena &scratch, const Discretisation &grid);

} // namespace relax
