// The finite volume method: from cells to a network, with a node for each cell that is not a hole.
#pragma once

#include "common/library/diffusion/input.cuh"
#include "common/library/matrix/network.cuh"

namespace relax {

// The cells along a fixed (Dirichlet) side. A hole among them has no conductance.
struct Boundary {
    int count;
    int *nodes;
    double *conductances;
};

struct Discretisation {
    Shape shape;
    double scale; // by which every conductance has been multiplied
    Stencil net;
    int *cell_of; // each node
    Boundary boundaries[SIDES];
};

Discretisation assemble(const Queue &queue, Arena &kept, Arena &scratch, const Cells &cells);

} // namespace relax
