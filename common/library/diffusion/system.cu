// The set-up, which joins the parts: conjugate gradients on the assembled matrix, preconditioned by
// the multigrid cycle.
#include "common/library/diffusion/system.cuh"

#include "common/library/multigrid/reuse.cuh"

namespace relax {
namespace {

// Larger chunks mean fewer calls to cudaMalloc, and more left over.
size_t chunk_bytes(const Shape &shape, size_t for_each_cell) {
    return std::max(for_each_cell * shape.count, (size_t)1 << 21);
}

} // namespace

// The scratch is freed before the vectors are allocated, so that the two never add up.
System::System(const Memory &source, const relax_problem &problem, std::unique_ptr<System> &earlier)
    : memory(source), kept(&memory, chunk_bytes(shape_of(problem), 4)) {
    const Shape shape = shape_of(problem);
    queue = queue_for(memory.stream, kept, shape.members);
    {
        // A matching's three arrays of ints fit in one chunk.
        AlternatingArenas scratch(&memory, chunk_bytes(shape, 13));
        Arena &first = scratch.next_stage();
        grid = assemble(queue, kept, first, import_cells(queue, first, shape, problem, &scales));
        pieces = find_pieces(queue, kept, scratch.next_stage(), grid);

        kept_aggregates = earlier && have_same_nodes(queue, grid, earlier->grid) &&
                          aggregates_serve(queue, earlier->hierarchy, grid.net, grid.members);
        if (kept_aggregates)
            hierarchy = copy_aggregates(queue, kept, earlier->hierarchy);
        check(cudaStreamSynchronize(queue.stream));
        earlier.reset();

        if (kept_aggregates)
            fill_hierarchy(queue, kept, scratch, grid.net, &hierarchy);
        else
            hierarchy = build_hierarchy(queue, kept, scratch, grid.net);
        check(cudaStreamSynchronize(queue.stream));
    }
    const int count = grid.net.count;
    staging = kept.take<double>(std::max(2 * count, shape.count));
    cycle = k_cycle_for(hierarchy, kept, staging);
    cg = cg_for(*cycle, count, kept);
    b = kept.take<double>(count);
    piece_sums = kept.take<PieceSums>(pieces.floating);
    room_for_members = kept.take<double>(shape.members);
    iteration.record(queue,
                     [&](const Queue &recorder) { queue_cg_iteration(recorder, grid.net, cg); });
}

// No call leaves work behind it, and the caller may have destroyed its stream since.
System::~System() {
    memory.stream = NULL;
}

} // namespace relax
