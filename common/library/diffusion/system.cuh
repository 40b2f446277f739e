// The linear system for -div(k grad u) + d u = f: all that a set-up leaves for the solves.
#pragma once

#include "common/library/device/graph.cuh"
#include "common/library/diffusion/floating.cuh"
#include "common/library/krylov/cg.cuh"
#include "common/library/multigrid/cycle.cuh"

namespace relax {

struct System {
    Usage usage = {};
    Arena kept;
    Queue queue = {};
    Discretisation grid = {};
    Pieces pieces = {};
    Hierarchy hierarchy = {};
    std::unique_ptr<Preconditioner> cycle;
    Cg cg = {};       // whose x is the solution
    double *b = NULL; // the right-hand side
    // The cycle's work space. It has room for a value in every cell, so before and after a solve it
    // holds the caller's arrays on their way in and out.
    double *staging = NULL;
    PieceSums *piece_sums = NULL;
    Graph iteration; // one step of conjugate gradients, which is hundreds of small launches

    System(cudaStream_t stream, const Shape &shape, const relax_problem &problem);
};

} // namespace relax
