// The set-up, which joins the parts: conjugate gradients on the assembled matrix, preconditioned by
// the multigrid cycle.
#include "common/library/diffusion/system.cuh"

#include "common/library/multigrid/precision.cuh"
#include "common/library/multigrid/reuse.cuh"

namespace relax {
namespace {

Lattice lattice_of(const Discretisation &grid) {
    const int *cells = grid.shape.cells;
    return {.cells = {cells[0], cells[1], cells[2]},
            .grids = grid.shape.members,
            .cell_of = grid.cell_of};
}

template <typename Real>
void add_iteration(System *s) {
    const int count = s->grid.net.count;
    const size_t work_doubles = (size_t)count * 2 * sizeof(Real) / sizeof(double);
    const size_t staged = std::max<size_t>(work_doubles, s->grid.shape.count);
    // Beside the staging: x, b and r, and then p and the cycle's input.
    s->kept.reserve(staged * sizeof(double) + count * (3 * sizeof(double) + 2 * sizeof(Real)));
    s->staging = s->kept.take<double>(staged);
    s->x = s->kept.take<double>(count);
    s->b = s->kept.take<double>(count);
    Real *z = (Real *)s->staging;
    Cg<Real> cg = cg_for(count, s->x, z, s->kept);
    const std::shared_ptr<Preconditioner<Real>> cycle =
        k_cycle_for(s->hierarchy, s->kept, z + count);
    cg.preconditioner = cycle.get();
    s->cycle = cycle;
    s->cg = cg;
    s->iteration.record(s->queue, [s, cg](const Queue &recorder) {
        queue_cg_iteration(recorder, s->grid.net, s->hierarchy.finest, cg);
    });
}

} // namespace

// The scratch is freed before the vectors are allocated, so that the two never add up.
System::System(const Memory &source, const relax_problem &problem, std::unique_ptr<System> &earlier)
    : memory(source), kept(&memory, chunk_bytes(shape_of(problem))) {
    const Shape shape = shape_of(problem);
    queue = queue_for(memory.stream, kept, shape.members);
    bool is_float = false;
    {
        // A matching's three arrays of ints fit in one chunk.
        AlternatingArenas scratch(&memory, chunk_bytes(shape), 13 * (size_t)shape.count);
        Arena &first = scratch.next_stage();
        grid = assemble(queue, kept, first, import_cells(queue, first, shape, problem, &scales));
        pieces = find_pieces(queue, kept, scratch.next_stage(), grid);

        kept_aggregates = earlier && have_same_nodes(queue, grid, earlier->grid) &&
                          aggregates_serve(queue, earlier->hierarchy, grid.net, grid.members);
        if (kept_aggregates)
            hierarchy = copy_aggregates(queue, kept, earlier->hierarchy);
        check(cudaStreamSynchronize(queue.stream));
        earlier.reset();

        const RoundedStencil rounded = rounded_copy(queue, kept, grid.net);
        if (kept_aggregates)
            fill_hierarchy(queue, kept, scratch, rounded, &hierarchy);
        else
            hierarchy = build_hierarchy(queue, kept, scratch, rounded, lattice_of(grid));
        is_float = float_suffices(queue, scratch.next_stage(), hierarchy);
        check(cudaStreamSynchronize(queue.stream));
    }
    piece_sums = kept.take<PieceSums>(pieces.floating);
    room_for_members = kept.take<double>(shape.members);
    if (is_float)
        add_iteration<float>(this);
    else
        add_iteration<double>(this);
}

// No call leaves work behind it, and the caller may have destroyed its stream since.
System::~System() {
    memory.stream = NULL;
}

} // namespace relax
