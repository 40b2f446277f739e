// Gathering and scattering.
#include "common/library/diffusion/transfer.cuh"

namespace relax {
namespace {

// Also finds the first cell whose value is not finite.
__global__ void gather(Segments members, double *gathered, const double *of_cells,
                       Numbering cell_of, Values factors) {
    const double factor = factors[members.own()];
    double first[1] = {-INFINITY};
    FOR_EACH_IN_SEGMENT (i, members) {
        const double value = of_cells[cell_of[i]];
        gathered[i] = factor * value;
        first[0] = fmax(first[0], isfinite(value) ? -INFINITY : -(double)cell_of[i]);
    }
    reduce_segment<0>(members, first);
}

__global__ void find_bad_face(Segments faces, const double *values, const double *conductances) {
    double first[1] = {-INFINITY};
    FOR_EACH_IN_SEGMENT (at, faces)
        if (conductances[at] > 0 && !isfinite(values[at]))
            first[0] = fmax(first[0], -(double)at);
    reduce_segment<0>(faces, first);
}

void refuse_first(const System &s, const char *name, const std::vector<Totals> &firsts,
                  Extent extent) {
    for (const Totals &first : firsts)
        if (first.of[0] > -INFINITY)
            refuse(RELAX_BAD_INPUT, "%s%s is NaN or infinite", name,
                   place_of(s.grid.shape, (size_t)-first.of[0], extent).text);
}

// The array itself if a kernel can read it, and otherwise a copy in `room`.
const double *on_device(const System &s, const char *name, const double *array, Extent extent,
                        double *room) {
    require_aligned(name, array, sizeof(double));
    if (is_on_device(array))
        return array;
    copy(s.queue, room, array, count_of(s.grid.shape, extent));
    return room;
}

void gather_cells(const System &s, Segments members, Numbering cell_of, double *gathered,
                  const char *name, const double *array, Values factors) {
    array = on_device(s, name, array, {}, s.staging);
    refuse_first(s, name,
                 segment_totals(s.queue, members, gather, gathered, array, cell_of, factors), {});
}

Values import_side(const System &s, const relax_load &load, int side) {
    const Boundary &boundary = s.grid.boundaries[side];
    if (!load.side_arrays[side] && !isfinite(load.side_values[side]))
        refuse(RELAX_BAD_INPUT, "the value on %s is NaN or infinite", name_of_side(side).text);
    if (!load.side_arrays[side])
        return {.uniform = load.side_values[side]};
    char name[80];
    snprintf(name, sizeof name, "on %s, value", name_of_side(side).text);
    const Extent extent = side_across(side / 2);
    const double *values = on_device(s, name, load.side_arrays[side], extent, boundary.room);
    refuse_first(
        s, name,
        segment_totals(s.queue, boundary.members, find_bad_face, values, boundary.conductances),
        extent);
    return {.each = values};
}

Values import_pins(const System &s, const relax_load &load) {
    const Boundary &boundary = s.grid.boundaries[SIDES];
    if (!load.pinned_values && !isfinite(load.pinned_value))
        refuse(RELAX_BAD_INPUT, "the pinned cells' value is NaN or infinite");
    if (!load.pinned_values)
        return {.uniform = load.pinned_value};
    gather_cells(s, boundary.members, Numbering{s.grid.cell_of_pin}, boundary.room, "pinned_values",
                 load.pinned_values, {.uniform = 1});
    return {.each = boundary.room};
}

template <typename T, typename Array>
__global__ void scatter(T *of_cells, Array values, Numbering cell_of, int count) {
    FOR_EACH (i, count)
        of_cells[cell_of[i]] = values[i];
}

// Has fill(of_cells) write to the caller's array, by way of the device if it is not there. Every
// byte of a cell that has no node starts as `blank`.
template <typename T, typename Fill>
void write_cells(const System &s, T *array, int blank, Fill fill) {
    const Discretisation &grid = s.grid;
    T *of_cells = is_on_device(array) ? array : (T *)s.staging;
    if (grid.net.count < grid.shape.count)
        fill_bytes(s.queue, of_cells, blank, grid.shape.count);
    fill(of_cells);
    if (of_cells != array)
        copy(s.queue, array, of_cells, grid.shape.count);
    check(cudaStreamSynchronize(s.queue.stream));
}

} // namespace

BoundaryValues import_boundary_values(const System &s, const relax_load &load) {
    BoundaryValues known = {};
    for (int side = 0; side < SIDES; side++)
        if (s.grid.boundaries[side].nodes)
            known.of[side] = import_side(s, load, side);
    if (s.grid.pins > 0)
        std::fill_n(&known.of[SIDES], SIDES, import_pins(s, load));
    return known;
}

void cells_to_nodes(const System &s, double *of_nodes, const char *name, const double *array,
                    Values factors) {
    if (array)
        gather_cells(s, s.grid.members, s.grid.cell_of, of_nodes, name, array, factors);
    else
        fill_bytes(s.queue, of_nodes, 0, s.grid.net.count);
}

void export_solution(const System &s, const BoundaryValues &known, double *u) {
    const Discretisation &grid = s.grid;
    write_cells(s, u, 0, [&](double *of_cells) {
        launch(s.queue, grid.net.count, scatter<double, const double *>, of_cells, s.x,
               grid.cell_of, grid.net.count);
        launch(s.queue, grid.pins, scatter<double, Values>, of_cells, known.of[SIDES],
               Numbering{grid.cell_of_pin}, grid.pins);
    });
}

void export_aggregates(const System &s, int level, int *numbers) {
    const Discretisation &grid = s.grid;
    int *of_nodes = (int *)s.b; // which the next solve fills
    number_aggregates(s.queue, s.hierarchy, level, of_nodes);
    write_cells(s, numbers, NONE, [&](int *of_cells) {
        launch(s.queue, grid.net.count, scatter<int, const int *>, of_cells, of_nodes, grid.cell_of,
               grid.net.count);
    });
}

} // namespace relax
