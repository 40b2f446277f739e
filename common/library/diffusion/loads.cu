// Gathering and scattering between cells and nodes, and the sums over the sides.
#include "common/library/diffusion/loads.cuh"

namespace relax {
namespace {

// Also finds the first cell whose value is not finite.
__global__ void gather(double *of_nodes, const double *of_cells, double factor, const int *cell_of,
                       int count, Reduction reduction) {
    double first[1] = {-INFINITY};
    FOR_EACH (i, count) {
        const double value = of_cells[cell_of[i]];
        of_nodes[i] = factor * value;
        first[0] = fmax(first[0], isfinite(value) ? -INFINITY : -(double)cell_of[i]);
    }
    reduce_for_host<0>(reduction, first);
}

template <typename T>
__global__ void scatter(T *of_cells, const T *of_nodes, const int *cell_of, int count) {
    FOR_EACH (i, count)
        of_cells[cell_of[i]] = of_nodes[i];
}

// No array gives zeros.
void cells_to_nodes(const System &s, double *of_nodes, const char *name, const double *array,
                    double factor) {
    const Discretisation &grid = s.grid;
    const int count = grid.net.count;
    if (!array) {
        fill_bytes(s.queue, of_nodes, 0, count);
        return;
    }
    require_aligned(name, array, sizeof(double));
    if (!is_on_device(array)) {
        copy(s.queue, s.staging, array, grid.shape.count);
        array = s.staging;
    }
    launch(s.queue, count, gather, of_nodes, array, factor, grid.cell_of, count, s.queue.reduction);
    const double first = totals_of(s.queue).of[0];
    if (first > -INFINITY)
        refuse(RELAX_BAD_INPUT, "%s%s is NaN or infinite", name,
               place_of(grid.shape, (size_t)-first).text);
}

// Every byte of a hole becomes `blank`.
template <typename T>
void nodes_to_cells(const System &s, T *array, const T *of_nodes, int blank) {
    const Discretisation &grid = s.grid;
    T *of_cells = is_on_device(array) ? array : (T *)s.staging;
    if (grid.net.count < grid.shape.count)
        fill_bytes(s.queue, of_cells, blank, grid.shape.count);
    launch(s.queue, grid.net.count, scatter<T>, of_cells, of_nodes, grid.cell_of, grid.net.count);
    if (of_cells != array)
        copy(s.queue, array, of_cells, grid.shape.count);
    check(cudaStreamSynchronize(s.queue.stream));
}

__global__ void add_side(double *b, Boundary boundary, double value) {
    FOR_EACH (at, boundary.count)
        if (boundary.conductances[at] > 0)
            b[boundary.nodes[at]] += boundary.conductances[at] * value;
}

__global__ void measure(const double *values, int count, Reduction reduction) {
    double found[2] = {};
    FOR_EACH (i, count) {
        found[0] += values[i] * values[i];
        found[1] = fmax(found[1], fabs(values[i]));
    }
    reduce_for_host<1>(reduction, found);
}

struct Magnitude {
    double norm, largest;
};

Magnitude magnitude_of(const System &s, const double *of_nodes) {
    launch(s.queue, s.grid.net.count, measure, of_nodes, s.grid.net.count, s.queue.reduction);
    const Totals found = totals_of(s.queue);
    return {.norm = sqrt(found.of[0]), .largest = found.of[1]};
}

enum { INFLOW, BOUNDARY_POWER };

__global__ void sum_boundary(Boundary boundary, double value, const double *x,
                             Reduction reduction) {
    double sums[2] = {};
    FOR_EACH (at, boundary.count) {
        const double drop = value - x[boundary.nodes[at]];
        sums[INFLOW] += boundary.conductances[at] * drop;
        sums[BOUNDARY_POWER] += boundary.conductances[at] * drop * drop;
    }
    reduce_for_host<2>(reduction, sums);
}

} // namespace

double apply_load(const System &s, const relax_load &load) {
    const Discretisation &grid = s.grid;
    cells_to_nodes(s, s.b, "source", load.source, grid.shape.volume * grid.scale);
    if (load.source && s.pieces.floating > 0) {
        const int node = remove_means(s.queue, s.pieces, s.piece_sums, s.b, grid.net.count,
                                      magnitude_of(s, s.b).largest);
        if (node >= 0)
            refuse(RELAX_UNBALANCED,
                   "the piece that holds cell %s touches no known value, and its sources do not "
                   "add up to zero, so it has no steady state",
                   place_of(grid.shape, read(s.queue, &grid.cell_of[node])).text);
    }
    for (int side = 0; side < SIDES; side++) {
        if (grid.boundaries[side].count > 0 && !isfinite(load.side_values[side]))
            refuse(RELAX_BAD_INPUT, "the value on the %s side across %c is NaN or infinite",
                   side % 2 ? "high" : "low", "xyz"[side / 2]);
        launch(s.queue, grid.boundaries[side].count, add_side, s.b, grid.boundaries[side],
               load.side_values[side]);
    }
    const Magnitude b = magnitude_of(s, s.b);
    if (b.largest != 0 && !(b.largest > 1e-100 && b.largest < 1e100))
        refuse(RELAX_BAD_INPUT,
               "the load is %.3g times the largest conductance, and must be from 1e-100 to 1e100 "
               "of it; scale it",
               b.largest);
    cells_to_nodes(s, s.cg.x, "guess", b.largest > 0 ? load.guess : NULL, 1);
    return b.norm;
}

void export_solution(const System &s, double *u) {
    if (s.pieces.floating > 0)
        remove_means(s.queue, s.pieces, s.piece_sums, s.cg.x, s.grid.net.count,
                     magnitude_of(s, s.cg.x).largest);
    nodes_to_cells(s, u, s.cg.x, 0);
}

void export_aggregates(const System &s, int level, int *numbers) {
    int *of_nodes = (int *)s.cg.p; // which the next solve clears
    number_aggregates(s.queue, s.hierarchy, level, of_nodes);
    nodes_to_cells(s, numbers, of_nodes, NONE);
}

SideSums sums_on_side(const System &s, const relax_load &load, int side) {
    const Boundary boundary = s.grid.boundaries[side];
    if (boundary.count == 0)
        return {};
    launch(s.queue, boundary.count, sum_boundary, boundary, load.side_values[side], s.cg.x,
           s.queue.reduction);
    const Totals sums = totals_of(s.queue);
    return {.inflow = sums.of[INFLOW], .power = sums.of[BOUNDARY_POWER]};
}

} // namespace relax
