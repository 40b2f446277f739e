// The linear system for -div(k grad u) + d u = f: all that a set-up leaves for the solves.
#pragma once

#include <variant>

#include "common/library/device/graph.cuh"
#include "common/library/diffusion/floating.cuh"
#include "common/library/krylov/cg.cuh"
#include "common/library/multigrid/cycle.cuh"

namespace relax {

struct System {
    Memory memory;
    Arena kept;
    Queue queue = {};
    std::vector<double> scales; // by which each member's conductances have been multiplied
    Discretisation grid = {};
    Pieces pieces = {};
    Hierarchy hierarchy = {};
    bool kept_aggregates = false;
    std::shared_ptr<void> cycle; // the preconditioner, in the same precision as cg
    std::variant<Cg<float>, Cg<double>> cg;
    double *x = NULL; // the solution
    double *b = NULL; // the right-hand side
    // z, and the cycle's work space. It has room for a value in every cell, so before and after a
    // solve it holds the caller's arrays on their way in and out.
    double *staging = NULL;
    PieceSums *piece_sums = NULL;
    double *room_for_members = NULL;
    Graph iteration; // one step of conjugate gradients, which is hundreds of small launches

    // If `earlier` holds a system, that is destroyed as soon as the input is known to be good.
    System(const Memory &source, const relax_problem &problem, std::unique_ptr<System> &earlier);
    ~System();

    // A number for each member, for the kernels that are queued before the next such call.
    Values for_members(const std::vector<double> &numbers) const {
        return values_of(queue, numbers, room_for_members);
    }
};

} // namespace relax
