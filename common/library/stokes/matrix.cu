// A velocity lives on each face between two pores, and on each pore's face in the inlet or the
// outlet.
#include "common/library/stokes/matrix.cuh"

namespace relax {
namespace {

// An int must hold the count of all the links.
constexpr double MAX_VELOCITIES = 3.5e8;

// A cell, or its low face across some axis.
struct Spot {
    int at[3];

    __device__ Spot beside(int axis, int step) const {
        Spot other = *this;
#pragma unroll
        for (int a = 0; a < 3; a++)
            other.at[a] += a == axis ? step : 0;
        return other;
    }
};

// The faces of every component lie on one lattice, which is a cell longer than the sample along the
// open axis.
struct Staggered {
    Pores pores;
    int lengths[3], count; // of that lattice
    const int *numbers;    // the scan of a mark on each face that has a velocity

    __device__ Spot spot_of(int place) const {
        return {{place % lengths[0], place / lengths[0] % lengths[1],
                 place % count / lengths[0] / lengths[1]}};
    }

    __device__ Spot wrapped(Spot spot) const {
#pragma unroll
        for (int a = 0; a < 3; a++)
            if (pores.open_axis == NONE)
                spot.at[a] = spot.at[a] < 0             ? lengths[a] - 1
                             : spot.at[a] == lengths[a] ? 0
                                                        : spot.at[a];
        return spot;
    }

    __device__ int cell_at(Spot spot) const {
        return (spot.at[2] * pores.shape.cells[1] + spot.at[1]) * pores.shape.cells[0] + spot.at[0];
    }

    // A bit for each axis along which the cell lies outside the sample.
    __device__ int outside(Spot spot) const {
        int bits = 0;
#pragma unroll
        for (int a = 0; a < 3; a++)
            bits |= (spot.at[a] < 0 || spot.at[a] >= pores.shape.cells[a]) << a;
        return bits;
    }

    __device__ int pore_at(Spot spot) const {
        spot = wrapped(spot);
        return outside(spot) ? NONE : pores.number_of(cell_at(spot));
    }

    // How many of the face's two cells are pores. The sample is mirrored in its inlet and its
    // outlet.
    __device__ int pores_beside(int component, Spot spot) const {
        spot = wrapped(spot);
        const Spot low = spot.beside(component, -1);
        const int found = (pore_at(low) != NONE) + (pore_at(spot) != NONE);
        const bool is_open = component == pores.open_axis && (outside(low) || outside(spot));
        return is_open ? 2 * found : found;
    }

    __device__ int velocity_at(int component, Spot spot) const {
        spot = wrapped(spot);
        return numbers[component * count + (spot.at[2] * lengths[1] + spot.at[1]) * lengths[0] +
                       spot.at[0]];
    }

    // What a neighbour that has no velocity adds to the diagonal. A zero on a wall is a cell away,
    // and adds 1. For a face that is buried in solid, the wall is half a cell away, which adds 2.
    __device__ int wall_at(int component, Spot neighbour, int axis, int pores_there) const {
        const bool is_beyond = outside(wrapped(neighbour)) >> axis & 1;
        if (is_beyond && axis == pores.open_axis && pores_there == 0)
            return component == axis ? 0
                                     : 2; // the flow goes straight through the inlet and the outlet
        if (is_beyond && axis != component && pores.sides == RELAX_SLIP_WALLS)
            return 0;
        return 2 - pores_there;
    }
};

__global__ void mark_faces(int *marks, Staggered grid) {
    FOR_EACH (place, grid.pores.shape.axes * grid.count)
        marks[place] = grid.pores_beside(place / grid.count, grid.spot_of(place)) == 2;
}

__global__ void list_faces(StokesMatrix m, Staggered grid) {
    FOR_EACH (place, m.axes * grid.count) {
        const int face = grid.numbers[place];
        if (grid.numbers[place + 1] == face)
            continue;
        const Spot spot = grid.spot_of(place);
        m.faces.cell_of.numbers[face] = place;
        m.pores_of[face] = {.low = grid.pore_at(spot.beside(place / grid.count, -1)),
                            .high = grid.pore_at(spot)};
    }
}

__global__ void link_faces(StokesMatrix m, Staggered grid) {
    FOR_EACH (face, m.velocities) {
        const int component = m.component_of(face);
        const Spot spot = grid.spot_of(m.faces.cell_of[face]);
        double anchor = 0;
#pragma unroll
        for (int axis = 0; axis < 3; axis++) {
            if (axis >= m.axes)
                break;
            int neighbours[2] = {face, face}, walls = 0;
#pragma unroll
            for (int end = 0; end < 2; end++) {
                const Spot next = spot.beside(axis, 2 * end - 1);
                const int pores_there = grid.pores_beside(component, next);
                if (pores_there == 2)
                    neighbours[end] = grid.velocity_at(component, next);
                else
                    walls += grid.wall_at(component, next, axis, pores_there);
            }
            const DirectionOf<BFloat16> &way = m.viscous.along[axis];
            if (way.lows)
                way.lows[face] = neighbours[0], way.highs[face] = neighbours[1];
            way.faces[face] = to_bfloat16(neighbours[1] != face ? m.conductance(face, axis) : 0);
            m.walls[axis][face] = (unsigned char)walls;
            anchor += walls * m.conductance(face, axis);
        }
        m.viscous.anchors[face] = to_bfloat16(anchor);
    }
}

// Each side of a pore has at most one face, so no two threads write to one place.
__global__ void tell_pores_of_faces(StokesMatrix m) {
    FOR_EACH (face, m.velocities) {
        const FacePores pores = m.pores_of[face];
#pragma unroll
        for (int axis = 0; axis < 3; axis++) {
            if (axis == m.component_of(face) && pores.high != NONE)
                m.faces_of[2 * axis][pores.high] = face;
            if (axis == m.component_of(face) && pores.low != NONE)
                m.faces_of[2 * axis + 1][pores.low] = face;
        }
    }
}

__global__ void list_pores(int *cell_of, Pores pores) {
    FOR_EACH (cell, pores.shape.count)
        if (pores.number_of(cell) != NONE)
            cell_of[pores.number_of(cell)] = cell;
}

StokesMatrix empty_matrix(const Queue &queue, Arena &kept, const Staggered &grid) {
    const Shape &shape = grid.pores.shape;
    StokesMatrix m = {.axes = shape.axes, .pressures = grid.pores.count};
    m.velocities = read(queue, &grid.numbers[shape.axes * grid.count]);
    if (m.velocities > MAX_VELOCITIES)
        refuse(RELAX_TOO_LARGE,
               "the pores have %d faces, and the indices of their links can hold %.2g",
               m.velocities, MAX_VELOCITIES);
    m.viscous = empty_stencil_on(kept, m.velocities, m.axes, grid.pores.open_axis == NONE);
    m.pores_of = kept.take<FacePores>(m.velocities);
    m.faces = {.grids = m.axes, .cell_of = {kept.take<int>(m.velocities)}};
    m.cells = {.grids = 1, .cell_of = {kept.take<int>(m.pressures)}};
    for (int axis = 0; axis < 3; axis++) {
        m.starts[axis] = read(queue, &grid.numbers[axis * grid.count]);
        m.per_length[axis] = longest_spacing(shape) / shape.spacing[axis];
        m.faces.cells[axis] = grid.lengths[axis];
        m.cells.cells[axis] = shape.cells[axis];
    }
    for (int side = 0; side < 2 * m.axes; side++) {
        m.faces_of[side] = kept.take<int>(m.pressures);
        fill_bytes(queue, m.faces_of[side], NONE, m.pressures);
    }
    for (int axis = 0; axis < m.axes; axis++)
        m.walls[axis] = kept.take<unsigned char>(m.velocities);
    return m;
}

} // namespace

// Neighbours along x have neighbouring numbers, unless the line wraps round.
RoundedStencil empty_stencil_on(Arena &kept, int count, int axes, bool is_periodic) {
    RoundedStencil net = {.count = count, .axes = axes, .anchors = kept.take<BFloat16>(count)};
    for (int axis = 0; axis < axes; axis++) {
        const int listed = axis > 0 || is_periodic ? count : 0;
        net.along[axis] = {.faces = kept.take<BFloat16>(count),
                           .stride = 1,
                           .lows = kept.take<int>(listed),
                           .highs = kept.take<int>(listed)};
    }
    return net;
}

StokesMatrix assemble_stokes(const Queue &queue, Arena &kept, Arena &scratch, const Pores &pores) {
    Staggered grid = {.pores = pores, .count = 1};
    for (int axis = 0; axis < 3; axis++)
        grid.count *= grid.lengths[axis] = pores.shape.cells[axis] + (axis == pores.open_axis);
    const int places = pores.shape.axes * grid.count;
    int *marks = scratch.take<int>((size_t)places + 1);
    launch(queue, places, mark_faces, marks, grid);
    exclusive_scan(queue, scratch, marks, places);
    grid.numbers = marks;

    const StokesMatrix m = empty_matrix(queue, kept, grid);
    launch(queue, places, list_faces, m, grid);
    launch(queue, m.velocities, link_faces, m, grid);
    launch(queue, m.velocities, tell_pores_of_faces, m);
    launch(queue, pores.shape.count, list_pores, m.cells.cell_of.numbers, pores);
    return m;
}

} // namespace relax
