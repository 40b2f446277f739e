// The conductance of each face, and the matrix that they make.
#include "common/library/diffusion/assemble.cuh"

#include "common/library/device/scan.cuh"

namespace relax {
namespace {

// An int must hold the count of all the links.
constexpr double MAX_NODES = 3.5e8;

// One side of a cell.
struct Face {
    int beyond;         // the cell on its other side, or -1 if there is none
    int along_boundary; // its place among the faces of a side of the grid
    double conductance;
};

__device__ __forceinline__ Face face_of(const Cells &cells, int cell, int side) {
    const int axis = side / 2, is_high = side % 2;
    const int stride = cells.shape.strides[axis], length = cells.shape.cells[axis];
    const int inner = cell % stride, index = cell / stride % length, outer = cell / stride / length;
    const int step = is_high ? stride : -stride;
    const bool is_at_end = index == (is_high ? length - 1 : 0);
    const bool wraps = is_at_end && cells.sides[side] == RELAX_PERIODIC;

    const int next = is_at_end ? -1 : cell + step;
    Face face = {.beyond = wraps ? cell - (length - 1) * step : next,
                 .along_boundary = outer * stride + inner};
    if (face.beyond == cell || (is_at_end && cells.sides[side] == RELAX_INSULATED))
        return face;
    if (cells.conductivity.values) {
        // The harmonic mean 2 own other / (own + other), or 2 own for a side half a cell away.
        const double own = cells.conductivity[cell];
        const double other = face.beyond < 0 ? 0 : cells.conductivity[face.beyond];
        const double share = face.beyond < 0 ? 1 : other > 0 ? other / (own + other) : 0;
        face.conductance = 2 * own * share * face_factor(cells.shape, axis) * cells.scale;
    } else {
        const size_t place = (size_t)outer * (length + 1) + (wraps ? 0 : index + is_high);
        face.conductance = cells.conductances[axis][place * stride + inner] * cells.scale;
    }
    return face;
}

__device__ double diagonal_term(const Cells &cells, int cell) {
    return cells.diagonal.values ? cells.diagonal[cell] * cells.shape.volume * cells.scale : 0;
}

__global__ void mark_nodes(int *is_node, Cells cells) {
    FOR_EACH (cell, cells.shape.count) {
        if (cells.conductivity.values) {
            is_node[cell] = cells.conductivity[cell] > 0;
            continue;
        }
        double sum = diagonal_term(cells, cell);
#pragma unroll
        for (int side = 0; side < SIDES; side++)
            sum += side < 2 * cells.shape.axes ? face_of(cells, cell, side).conductance : 0;
        is_node[cell] = sum > 0;
    }
}

// node_of is the scan of those marks, so it rises after a cell only if that is a node.
__global__ void link_nodes(Discretisation grid, Cells cells, const int *node_of) {
    const Stencil net = grid.net;
    FOR_EACH (cell, cells.shape.count) {
        const int node = node_of[cell];
        if (node_of[cell + 1] == node)
            continue;
        double anchor = diagonal_term(cells, cell);
#pragma unroll
        for (int side = 0; side < SIDES; side++) {
            if (side >= 2 * net.axes)
                break;
            const Face face = face_of(cells, cell, side);
            const bool is_link = face.beyond >= 0 && face.conductance > 0;
            const Direction &axis = net.along[side / 2];
            if (axis.lows)
                (side % 2 ? axis.highs : axis.lows)[node] = is_link ? node_of[face.beyond] : node;
            if (side % 2 == 1)
                axis.faces.set(node, is_link ? face.conductance : 0);
            if (face.beyond < 0 && face.conductance > 0) {
                grid.boundaries[side].nodes[face.along_boundary] = node;
                grid.boundaries[side].conductances[face.along_boundary] = face.conductance;
                anchor += face.conductance;
            }
        }
        net.anchors.set(node, anchor);
        grid.cell_of[node] = cell;
    }
}

Boundary empty_boundary(const Queue &queue, Arena &kept, int count) {
    const Boundary boundary = {
        .count = count, .nodes = kept.take<int>(count), .conductances = kept.take<double>(count)};
    fill_bytes(queue, boundary.nodes, 0, count);
    fill_bytes(queue, boundary.conductances, 0, count);
    return boundary;
}

// Holes leave neighbours along x next to each other, but upset the stride along the other axes.
Stencil empty_stencil(Arena &kept, const Cells &cells, int count) {
    const Shape shape = cells.shape;
    const auto split_doubles = [&] {
        return SplitDoubles{.upper = kept.take<int>(count), .lower = kept.take<int>(count)};
    };
    Stencil net = {.count = count, .axes = shape.axes, .anchors = split_doubles()};
    for (int axis = 0; axis < shape.axes; axis++) {
        const bool has_stride =
            cells.sides[2 * axis] != RELAX_PERIODIC && (axis == 0 || count == shape.count);
        const int listed = has_stride ? 0 : count;
        net.along[axis] = {.faces = split_doubles(),
                           .stride = shape.strides[axis],
                           .lows = kept.take<int>(listed),
                           .highs = kept.take<int>(listed)};
    }
    return net;
}

} // namespace

Discretisation assemble(const Queue &queue, Arena &kept, Arena &scratch, const Cells &cells) {
    const Shape shape = cells.shape;
    int *node_of = scratch.take<int>(shape.count + 1);
    launch(queue, shape.count, mark_nodes, node_of, cells);
    exclusive_scan(queue, scratch, node_of, shape.count);
    const size_t count = read(queue, &node_of[shape.count]);
    if (count == 0)
        refuse(RELAX_BAD_INPUT, "nothing conducts: every cell is a hole");
    if ((double)count > MAX_NODES)
        refuse(RELAX_TOO_LARGE, "%zu cells conduct, and the indices of their links can hold %.2g",
               count, MAX_NODES);

    Discretisation grid = {.shape = shape,
                           .scale = cells.scale,
                           .net = empty_stencil(kept, cells, (int)count),
                           .cell_of = kept.take<int>(count)};
    for (int side = 0; side < 2 * shape.axes; side++)
        if (cells.sides[side] == RELAX_FIXED)
            grid.boundaries[side] =
                empty_boundary(queue, kept, shape.count / shape.cells[side / 2]);
    launch(queue, shape.count, link_nodes, grid, cells, node_of);
    return grid;
}

} // namespace relax
