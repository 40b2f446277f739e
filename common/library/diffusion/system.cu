// The set-up, which joins the parts: conjugate gradients on the assembled matrix, preconditioned by
// the multigrid cycle.
#include "common/library/diffusion/system.cuh"

#include <algorithm>

namespace relax {
namespace {

// Larger chunks mean fewer calls to cudaMalloc, and more left over.
size_t chunk_bytes(const Shape &shape, size_t for_each_cell) {
    return std::max(for_each_cell * shape.count, (size_t)1 << 21);
}

} // namespace

// The scratch is freed before the vectors are allocated, so that the two never add up.
System::System(cudaStream_t stream, const Shape &shape, const relax_problem &problem)
    : kept(&usage, chunk_bytes(shape, 4)), queue(queue_for(stream, kept)) {
    {
        // A matching's three arrays of ints fit in one chunk.
        AlternatingArenas scratch(&usage, chunk_bytes(shape, 13));
        Arena &first = scratch.next_stage();
        grid = assemble(queue, kept, first, import_cells(queue, first, shape, problem));
        pieces = find_pieces(queue, kept, scratch.next_stage(), grid);
        hierarchy = build_hierarchy(queue, kept, scratch, grid.net);
        check(cudaStreamSynchronize(stream));
    }
    const int count = grid.net.count;
    staging = kept.take<double>(std::max(2 * count, shape.count));
    cycle = k_cycle_for(hierarchy, kept, staging);
    cg = cg_for(*cycle, count, kept);
    b = kept.take<double>(count);
    piece_sums = kept.take<PieceSums>(pieces.floating);
    iteration.record(queue,
                     [&](const Queue &recorder) { queue_cg_iteration(recorder, grid.net, cg); });
}

} // namespace relax
