// A thread for each box. Its loops have fixed lengths and are unrolled, so that the box can stay in
// registers.
#include "common/library/multigrid/boxes.cuh"

namespace relax {
namespace {

template <int NX, int NY, int NZ>
struct Box {
    static constexpr int CELLS = NX * NY * NZ;
    int nodes[CELLS];       // or NONE
    int leaders[CELLS];     // the lowest node of each cell's group
    float diagonals[CELLS]; // the sum over that group
    float faces[CELLS][3];  // to the next cell along each axis

    // The next cell of the box along an axis, or this one if there is none.
    __device__ static constexpr int next(int cell, int axis) {
        const int length = axis == 0 ? NX : axis == 1 ? NY : NZ;
        const int stride = axis == 0 ? 1 : axis == 1 ? NX : NX * NY;
        return cell / stride % length < length - 1 ? cell + stride : cell;
    }

    __device__ __forceinline__ void find_nodes(int box, const Lattice &lattice, Numbering node_of) {
        const int nx = lattice.cells[0], ny = lattice.cells[1], nz = lattice.cells[2];
        const int across = (nx + NX - 1) / NX, up = (ny + NY - 1) / NY, deep = (nz + NZ - 1) / NZ;
        const int grid = box / across / up / deep;
#pragma unroll
        for (int cell = 0; cell < CELLS; cell++) {
            const int x = box % across * NX + cell % NX;
            const int y = box / across % up * NY + cell / NX % NY;
            const int z = box / across / up % deep * NZ + cell / NX / NY;
            const bool is_inside = x < nx && y < ny && z < nz;
            nodes[cell] = is_inside ? node_of[((grid * nz + z) * ny + y) * nx + x] : NONE;
        }
    }

    __device__ __forceinline__ void start_groups(const RoundedStencil &net,
                                                 const BFloat16 *inverse_diagonal) {
#pragma unroll
        for (int cell = 0; cell < CELLS; cell++) {
            const int node = leaders[cell] = nodes[cell];
            diagonals[cell] = node != NONE ? 1 / inverse_diagonal[node] : 0;
#pragma unroll
            for (int axis = 0; axis < 3; axis++) {
                const int beyond = next(cell, axis);
                const bool is_link = beyond != cell && node != NONE && nodes[beyond] != NONE;
                faces[cell][axis] = is_link ? net.along[axis].faces[node] : 0.0F;
            }
        }
    }

    __device__ __forceinline__ float conductance_between(int one, int other) const {
        float sum = 0;
#pragma unroll
        for (int cell = 0; cell < CELLS; cell++)
#pragma unroll
            for (int axis = 0; axis < 3; axis++) {
                const int a = leaders[cell], b = leaders[next(cell, axis)];
                if (next(cell, axis) != cell &&
                    ((a == one && b == other) || (a == other && b == one)))
                    sum += faces[cell][axis];
            }
        return sum;
    }

    // Merges the groups of two cells, if the link between those groups is good enough.
    __device__ __forceinline__ void try_to_merge(int a, int b, float threshold) {
        const int one = leaders[a], other = leaders[b];
        const float quality =
            conductance_between(one, other) * (1 / diagonals[a] + 1 / diagonals[b]);
        if (quality < threshold)
            return;
        const float diagonal = diagonals[a] + diagonals[b];
#pragma unroll
        for (int cell = 0; cell < CELLS; cell++)
            if (leaders[cell] == one || leaders[cell] == other) {
                leaders[cell] = min(one, other);
                diagonals[cell] = diagonal;
            }
    }
};

// A node that is left alone, and whose anchor is strong, joins no aggregate. See choose_leaders().
template <typename Box>
__global__ void choose_leaders_in_boxes(int *leaders, int *is_leader, int boxes, Lattice lattice,
                                        Numbering node_of, RoundedStencil net,
                                        const BFloat16 *inverse_diagonal, float threshold) {
    FOR_EACH (number, boxes) {
        Box box;
        box.find_nodes(number, lattice, node_of);
        box.start_groups(net, inverse_diagonal);
#pragma unroll
        for (int axis = 0; axis < 3; axis++)
#pragma unroll
            for (int a = 0; a < Box::CELLS; a++) {
                const int b = Box::next(a, axis);
                if (box.faces[a][axis] > 0 && box.leaders[a] != box.leaders[b])
                    box.try_to_merge(a, b, threshold);
            }
#pragma unroll
        for (int cell = 0; cell < Box::CELLS; cell++) {
            const int node = box.nodes[cell];
            if (node == NONE)
                continue;
            int members = 0;
#pragma unroll
            for (int other = 0; other < Box::CELLS; other++)
                members += box.leaders[other] == box.leaders[cell];
            const bool is_left_out =
                members == 1 && net.anchor(node) >= threshold * box.diagonals[cell];
            leaders[node] = is_left_out ? NONE : box.leaders[cell];
            is_leader[node] = !is_left_out && box.leaders[cell] == node;
        }
    }
}

__global__ void place_nodes(int *node_of, Numbering cell_of, int count) {
    FOR_EACH (i, count)
        node_of[cell_of[i]] = i;
}

template <int NX, int NY, int NZ>
Matching merge_in(const Queue &queue, Arena &scratch, int *leaders, const RoundedStencil &net,
                  const Lattice &lattice, const BFloat16 *inverse_diagonal, float threshold) {
    const int nx = lattice.cells[0], ny = lattice.cells[1], nz = lattice.cells[2];
    const int cells = nx * ny * nz * lattice.grids;
    const int boxes =
        ((nx + NX - 1) / NX) * ((ny + NY - 1) / NY) * ((nz + NZ - 1) / NZ) * lattice.grids;
    Numbering node_of = {};
    if (net.count < cells) {
        node_of.numbers = scratch.take<int>(cells);
        fill_bytes(queue, node_of.numbers, NONE, cells);
        launch(queue, net.count, place_nodes, node_of.numbers, lattice.cell_of, net.count);
    }
    int *is_leader = scratch.take<int>(net.count + 1);
    launch(queue, boxes, choose_leaders_in_boxes<Box<NX, NY, NZ>>, leaders, is_leader, boxes,
           lattice, node_of, net, inverse_diagonal, threshold);
    return number_by_leaders(queue, scratch, leaders, is_leader, net.count);
}

} // namespace

Matching merge_in_boxes(const Queue &queue, Arena &scratch, int *aggregate_of,
                        const RoundedStencil &net, const Lattice &lattice,
                        const BFloat16 *inverse_diagonal, float threshold) {
    const auto merge = net.axes == 3 ? merge_in<2, 2, 2> : merge_in<3, 3, 1>;
    return merge(queue, scratch, aggregate_of, net, lattice, inverse_diagonal, threshold);
}

} // namespace relax
