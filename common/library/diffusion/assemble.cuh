// The finite volume method: from cells to a network, with a node for each cell that is neither a
// hole nor pinned.
#pragma once

#include "common/library/device/scan.cuh"
#include "common/library/diffusion/input.cuh"
#include "common/library/matrix/network.cuh"

namespace relax {

// Faces that lead from nodes to known values, all in the same direction, so that no node has two.
// Where there is no node, the conductance is 0. On a flux side it is the face's area.
struct Boundary {
    Segments members; // a count of 0 means that there is no such boundary
    int *nodes;
    double *conductances;
    double *room; // for a value on each face
    bool is_flux;
};

// The six sides, and then the faces of the pinned cells, by their direction from the node.
enum { BOUNDARIES = 2 * SIDES };

struct Discretisation {
    Shape shape;
    Stencil net;
    Segments members;  // of the nodes
    Numbering cell_of; // each node
    Boundary boundaries[BOUNDARIES];
    int pins, *cell_of_pin;
    double *diagonal; // each node's anchor less its boundaries. NULL if there are none of either
};

Discretisation assemble(const Queue &queue, Arena &kept, Arena &scratch, const Cells &cells);

// Whether the two have their nodes in the same cells of the same grid.
bool have_same_nodes(const Queue &queue, const Discretisation &a, const Discretisation &b);

} // namespace relax
