// What each piece touches.
#include "common/library/diffusion/pieces.cuh"

#include "common/library/device/reduce.cuh"
#include "common/library/device/scan.cuh"
#include "common/library/matrix/components.cuh"

namespace relax {
namespace {

// A piece's root has a bit for each fixed side that the piece touches, and one for any anchor at
// all.
enum { ANCHORED = 1 << SIDES };

__device__ void add_touch(int *touches, int root, int bit) {
    // Millions of threads may set the same bit, so reading it first saves most of the atomics.
    if (!(((const volatile int *)touches)[root] & bit))
        atomicOr(&touches[root], bit);
}

__global__ void touch_anchors(int *touches, const int *roots, Stencil net) {
    FOR_EACH (i, net.count)
        if (net.anchor(i) > 0)
            add_touch(touches, roots[i], ANCHORED);
}

__global__ void touch_boundary(Segments faces, int *touches, const int *roots, Boundary boundary,
                               int side) {
    FOR_EACH_IN_SEGMENT (at, faces)
        if (boundary.conductances[at] > 0)
            add_touch(touches, roots[boundary.nodes[at]], 1 << side);
}

// Anchors the root of each floating piece to zero. Summing the piece's equations leaves
// anchor * x_root = the sum of its sources. So if those balance, x_root = 0 and no heat goes that
// way. It also finds the axes across which some piece has the bits of both sides.
__global__ void ground_floating(int *is_floating, const int *roots, const int *touches, Stencil net,
                                Reduction reduction) {
    double percolates[3] = {};
    FOR_EACH (i, net.count) {
        is_floating[i] = roots[i] == i && touches[i] == 0;
        if (is_floating[i]) {
            const double diagonal = diagonal_of(net, i);
            net.anchors[i] = diagonal > 0 ? diagonal : 1;
        }
        for (int axis = 0; axis < 3; axis++)
            percolates[axis] = fmax(percolates[axis], (double)((touches[i] >> 2 * axis & 3) == 3));
    }
    reduce_for_host<0>(reduction, percolates);
}

__global__ void number_floating(Pieces pieces, const int *roots, const int *touches,
                                const int *numbers, int count) {
    FOR_EACH (i, count) {
        const int piece = touches[roots[i]] == 0 ? numbers[roots[i]] : -1;
        pieces.piece_of[i] = piece;
        if (piece >= 0 && roots[i] == i)
            pieces.roots[piece] = i;
    }
}

} // namespace

Pieces find_pieces(const Queue &queue, Arena &kept, Arena &scratch, const Discretisation &grid) {
    const Stencil net = grid.net;
    const int count = net.count;
    int *numbers = scratch.take<int>(count + 1), *roots = scratch.take<int>(count),
        *touches = scratch.take<int>(count);
    find_roots(queue, roots, net);
    fill_bytes(queue, touches, 0, count);
    launch(queue, count, touch_anchors, touches, roots, net);
    for (int side = 0; side < SIDES; side++) {
        const Boundary &boundary = grid.boundaries[side];
        if (boundary.nodes && !boundary.is_flux)
            launch_segments(queue, boundary.members, touch_boundary, touches, roots, boundary,
                            side);
    }

    launch(queue, count, ground_floating, numbers, roots, touches, net, queue.reduction);
    exclusive_scan(queue, scratch, numbers, count);
    const Totals crossed = totals_of(queue);
    Pieces pieces = {.percolates = {crossed.of[0] > 0, crossed.of[1] > 0, crossed.of[2] > 0},
                     .floating = read(queue, &numbers[count])};
    if (pieces.floating > 0) {
        pieces.piece_of = kept.take<int>(count);
        pieces.roots = kept.take<int>(pieces.floating);
        launch(queue, count, number_floating, pieces, roots, touches, numbers, count);
    }
    return pieces;
}

} // namespace relax
