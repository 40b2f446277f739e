// The conductance of each face, and the matrix that they make.
#include "common/library/diffusion/assemble.cuh"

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

// A product of the two could overflow.
__device__ double in_series(double a, double b) {
    return b > 0 ? a * (b / (a + b)) : 0;
}

__device__ __forceinline__ Face face_of(const Cells &cells, int cell, int side, double scale) {
    const int axis = side / 2, is_high = side % 2;
    const int stride = cells.shape.strides[axis], length = cells.shape.cells[axis];
    const int inner = cell % stride, index = cell / stride % length, outer = cell / stride / length;
    const int step = is_high ? stride : -stride;
    const relax_side kind = cells.shape.sides[side];
    const bool is_at_end = index == (is_high ? length - 1 : 0);
    const bool wraps = is_at_end && kind == RELAX_PERIODIC;

    const int next = is_at_end ? -1 : cell + step;
    Face face = {.beyond = wraps ? cell - (length - 1) * step : next,
                 .along_boundary = outer * stride + inner};
    if (face.beyond == cell || (is_at_end && (kind == RELAX_INSULATED || kind == RELAX_FLUX)))
        return face;
    const TypedArray k = cells.conductivity[axis];
    if (k.values) {
        // Two half cells in series, which gives the harmonic mean; or one, beside a side.
        const double half_cells = face.beyond < 0 ? k[cell] : in_series(k[cell], k[face.beyond]);
        face.conductance = 2 * half_cells * face_factor(cells.shape, axis) * scale;
    } else {
        const size_t place = (size_t)outer * (length + 1) + (wraps ? 0 : index + is_high);
        face.conductance = cells.conductances[axis][place * stride + inner] * scale;
    }
    if (is_at_end && kind == RELAX_CONVECTIVE) {
        const double film = cells.h[side][face.along_boundary] * face_area(cells.shape, axis);
        face.conductance = in_series(face.conductance, fmin(film * scale, 1e300));
    }
    return face;
}

__device__ double diagonal_term(const Cells &cells, int cell, double scale) {
    return cells.diagonal.values ? cells.diagonal[cell] * cells.shape.volume * scale : 0;
}

__device__ bool is_pinned(const Cells &cells, int cell) {
    return cells.pinned.values && cells.pinned[cell] != 0;
}

__device__ __forceinline__ bool is_hole(const Cells &cells, int cell, double scale) {
    const bool has_k = cells.conductivity[0].values;
    double sum = has_k ? 0 : diagonal_term(cells, cell, scale);
#pragma unroll
    for (int axis = 0; axis < 3; axis++)
        if (axis < cells.shape.axes)
            sum += has_k ? cells.conductivity[axis][cell]
                         : face_of(cells, cell, 2 * axis, scale).conductance +
                               face_of(cells, cell, 2 * axis + 1, scale).conductance;
    return sum == 0;
}

enum { NODES, MINUS_PINNED_HOLE };

// Also counts each member's nodes, and finds the first hole that is pinned.
__global__ void mark_nodes(Segments members, int *is_node, int *is_pin, Cells cells) {
    const double scale = cells.scales[members.own()];
    double found[2] = {0, -INFINITY};
    FOR_EACH_IN_SEGMENT (cell, members) {
        const bool conducts = !is_hole(cells, cell, scale), is_known = is_pinned(cells, cell);
        is_node[cell] = conducts && !is_known;
        if (is_pin)
            is_pin[cell] = is_known;
        found[NODES] += conducts && !is_known;
        if (is_known && !conducts)
            found[MINUS_PINNED_HOLE] = fmax(found[MINUS_PINNED_HOLE], -(double)cell);
    }
    reduce_segment<1>(members, found);
}

// node_of and pin_of are the scans of those marks, so each rises only after a cell that is marked.
__global__ void link_nodes(Segments members, Discretisation grid, Cells cells, const int *node_of,
                           const int *pin_of) {
    const Stencil net = grid.net;
    const double scale = cells.scales[members.own()];
    FOR_EACH_IN_SEGMENT (cell, members) {
        const int node = node_of[cell];
        if (is_pinned(cells, cell))
            grid.cell_of_pin[pin_of[cell]] = cell;
        if (node_of[cell + 1] == node)
            continue;
        double anchor = diagonal_term(cells, cell, scale);
        if (grid.diagonal)
            grid.diagonal[node] = anchor;
#pragma unroll
        for (int side = 0; side < SIDES; side++) {
            if (side >= 2 * net.axes)
                break;
            const Face face = face_of(cells, cell, side, scale);
            const bool is_outer = face.beyond < 0;
            const bool is_known = is_outer || is_pinned(cells, face.beyond);
            const bool is_link = !is_known && face.conductance > 0;
            const Direction &axis = net.along[side / 2];
            if (axis.lows)
                (side % 2 ? axis.highs : axis.lows)[node] = is_link ? node_of[face.beyond] : node;
            if (side % 2 == 1)
                axis.faces[node] = is_link ? face.conductance : 0;

            const Boundary &outer = grid.boundaries[side], &pins = grid.boundaries[SIDES + side];
            if (is_outer && outer.nodes) {
                outer.nodes[face.along_boundary] = node;
                outer.conductances[face.along_boundary] =
                    outer.is_flux ? face_area(cells.shape, side / 2) * scale : face.conductance;
            } else if (is_known && !is_outer) {
                pins.nodes[pin_of[face.beyond]] = node;
                pins.conductances[pin_of[face.beyond]] = face.conductance;
            }
            anchor += is_known ? face.conductance : 0;
        }
        net.anchors[node] = anchor;
        if (grid.cell_of.numbers)
            grid.cell_of.numbers[node] = cell;
    }
}

// Scans marks on the cells, and gives the numbers that each member's marked cells get.
Segments number_marked(const Queue &queue, Arena &kept, Arena &scratch, const Shape &shape,
                       int *marks, int *count) {
    exclusive_scan(queue, scratch, marks, shape.count);
    const int *starts =
        every_nth(queue, kept, marks, shape.members + 1, shape.count / shape.members);
    *count = read(queue, &marks[shape.count]);
    return {.count = shape.members, .length = (size_t)(*count / shape.members), .starts = starts};
}

Boundary empty_boundary(const Queue &queue, Arena &kept, Segments members, int count,
                        double *room) {
    const Boundary boundary = {.members = members,
                               .nodes = kept.take<int>(count),
                               .conductances = kept.take<double>(count),
                               .room = room};
    fill_bytes(queue, boundary.nodes, 0, count);
    fill_bytes(queue, boundary.conductances, 0, count);
    return boundary;
}

// Returns whether there are any.
bool add_empty_boundaries(const Queue &queue, Arena &kept, Segments pins, Discretisation *grid) {
    const Shape &shape = grid->shape;
    double *room_for_pins = kept.take<double>(grid->pins);
    bool has_any = grid->pins > 0;
    for (int side = 0; side < 2 * shape.axes; side++) {
        if (grid->pins > 0)
            grid->boundaries[SIDES + side] =
                empty_boundary(queue, kept, pins, grid->pins, room_for_pins);
        if (shape.sides[side] == RELAX_INSULATED || shape.sides[side] == RELAX_PERIODIC)
            continue;
        const Extent extent = side_across(side / 2);
        const int count = (int)count_of(shape, extent);
        grid->boundaries[side] =
            empty_boundary(queue, kept, members_of(shape, extent), count, kept.take<double>(count));
        grid->boundaries[side].is_flux = shape.sides[side] == RELAX_FLUX;
        has_any = true;
    }
    return has_any;
}

// Holes leave neighbours along x next to each other, but upset the stride along the other axes.
Stencil empty_stencil(Arena &kept, const Cells &cells, int count) {
    const Shape shape = cells.shape;
    kept.reserve((shape.axes + 1) * sizeof(double) * count);
    Stencil net = {.count = count, .axes = shape.axes, .anchors = kept.take<double>(count)};
    for (int axis = 0; axis < shape.axes; axis++) {
        const bool has_stride =
            shape.sides[2 * axis] != RELAX_PERIODIC && (axis == 0 || count == shape.count);
        const int listed = has_stride ? 0 : count;
        net.along[axis] = {.faces = kept.take<double>(count),
                           .stride = shape.strides[axis],
                           .lows = kept.take<int>(listed),
                           .highs = kept.take<int>(listed)};
    }
    return net;
}

void refuse_senseless_cells(const Shape &shape, const std::vector<Totals> &findings) {
    for (int member = 0; member < shape.members; member++) {
        const double *found = findings[member].of;
        if (found[MINUS_PINNED_HOLE] > -INFINITY)
            refuse(RELAX_BAD_INPUT, "cell %s is pinned, but is a hole; give it a conductivity",
                   place_of(shape, (size_t)-found[MINUS_PINNED_HOLE]).text);
        if (found[NODES] == 0)
            refuse(RELAX_BAD_INPUT, "nothing conducts%s: every cell is a hole, or is pinned",
                   in_member(shape, member).text);
    }
}

__global__ void count_differences(Numbering a, Numbering b, int count, Reduction reduction) {
    double differences[1] = {};
    FOR_EACH (i, count)
        differences[0] += a[i] != b[i];
    reduce_for_host<1>(reduction, differences);
}

} // namespace

Discretisation assemble(const Queue &queue, Arena &kept, Arena &scratch, const Cells &cells) {
    const Shape shape = cells.shape;
    const Segments all_cells = members_of(shape, {});
    int *node_of = scratch.take<int>(shape.count + 1);
    int *pin_of = scratch.take<int>(cells.pinned.values ? shape.count + 1 : 0);
    refuse_senseless_cells(shape,
                           segment_totals(queue, all_cells, mark_nodes, node_of, pin_of, cells));

    int count = 0;
    Discretisation grid = {.shape = shape};
    grid.members = number_marked(queue, kept, scratch, shape, node_of, &count);
    if (count > MAX_NODES)
        refuse(RELAX_TOO_LARGE, "%d cells conduct, and the indices of their links can hold %.2g",
               count, MAX_NODES);
    grid.net = empty_stencil(kept, cells, count);
    grid.cell_of.numbers = kept.take<int>(count < shape.count ? count : 0);

    const Segments pins =
        pin_of ? number_marked(queue, kept, scratch, shape, pin_of, &grid.pins) : Segments{};
    grid.cell_of_pin = kept.take<int>(grid.pins);
    if (add_empty_boundaries(queue, kept, pins, &grid) && cells.diagonal.values)
        grid.diagonal = kept.take<double>(count);
    launch_segments(queue, all_cells, link_nodes, grid, cells, node_of, pin_of);
    return grid;
}

bool have_same_nodes(const Queue &queue, const Discretisation &a, const Discretisation &b) {
    const int count = a.net.count;
    if (count != b.net.count || a.shape.axes != b.shape.axes ||
        a.shape.members != b.shape.members ||
        !std::equal(a.shape.cells, a.shape.cells + 3, b.shape.cells))
        return false;
    launch(queue, count, count_differences, a.cell_of, b.cell_of, count, queue.reduction);
    return totals_of(queue).of[0] == 0;
}

} // namespace relax
