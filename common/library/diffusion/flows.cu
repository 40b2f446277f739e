// Each flow is a conductance times a difference of two values.
#include "common/library/diffusion/flows.cuh"

namespace relax {
namespace {

__device__ double drop_across(const Boundary &boundary, Values values, const double *x, int at) {
    return values[at] - (boundary.is_flux ? 0 : x[boundary.nodes[at]]);
}

__global__ void sum_boundary(Segments faces, Boundary boundary, Values values, const double *x) {
    double sums[3] = {};
    FOR_EACH_IN_SEGMENT (at, faces) {
        const double conductance = boundary.conductances[at];
        if (conductance == 0)
            continue;
        const double drop = drop_across(boundary, values, x, at);
        sums[0] += conductance * drop;
        sums[1] += conductance * drop * drop;
        sums[2] += conductance * fabs(values[at]);
    }
    reduce_segment<3>(faces, sums);
}

__global__ void subtract_inner_flows(Segments members, double *b, const double *x, Stencil net,
                                     const double *diagonal, const int *piece_of) {
    double gross[1] = {};
    FOR_EACH_IN_SEGMENT (i, members) {
        const bool floats = piece_of && piece_of[i] >= 0;
        double heat = floats ? 0 : b[i] - (diagonal ? diagonal[i] * x[i] : 0);
        gross[0] += fabs(heat);
        net.for_each_link(i, [&](int j, double c) { heat -= c * (x[i] - x[j]); });
        b[i] = floats ? 0 : heat;
    }
    reduce_segment<1>(members, gross);
}

__global__ void add_inflows(Segments faces, double *b, Boundary boundary, Values values,
                            const double *x) {
    FOR_EACH_IN_SEGMENT (at, faces)
        if (boundary.conductances[at] > 0)
            b[boundary.nodes[at]] +=
                boundary.conductances[at] * drop_across(boundary, values, x, at);
}

// The faces across one axis.
struct FaceArray {
    double *values;
    int stride, length;
    bool is_periodic;
    Numbering cell_of;
    Values factors; // for each member, from a flow in the system's units to a flux

    // The first and the last face of a periodic line are the same.
    __device__ void set(int member, int node, int is_high, double flow) const {
        const int cell = cell_of[node], face = cell / stride % length + is_high;
        double *line = &values[(size_t)(cell / stride / length) * (length + 1) * stride];
        line[(size_t)face * stride + cell % stride] = factors[member] * flow;
        if (is_periodic && (face == 0 || face == length))
            line[(size_t)(length - face) * stride + cell % stride] = factors[member] * flow;
    }
};

__global__ void write_link_fluxes(Segments members, FaceArray faces, Direction axis,
                                  const double *x) {
    FOR_EACH_IN_SEGMENT (i, members) {
        const double conductance = axis.faces[i];
        if (conductance > 0)
            faces.set(members.own(), i, 1, conductance * (x[i] - x[axis.beyond_face(i)]));
    }
}

__global__ void write_boundary_fluxes(Segments members, FaceArray faces, Boundary boundary,
                                      int is_high, Values values, const double *x) {
    FOR_EACH_IN_SEGMENT (at, members)
        if (boundary.conductances[at] > 0) {
            const double inflow = boundary.conductances[at] * drop_across(boundary, values, x, at);
            faces.set(members.own(), boundary.nodes[at], is_high, is_high ? -inflow : inflow);
        }
}

} // namespace

std::vector<BoundarySums> sums_on(const System &s, int boundary, Values values, const double *x) {
    const Boundary &faces = s.grid.boundaries[boundary];
    std::vector<BoundarySums> sums;
    if (!faces.nodes)
        return sums;
    for (const Totals &of : segment_totals(s.queue, faces.members, sum_boundary, faces, values, x))
        sums.push_back({.inflow = of.of[0], .power = of.of[1], .load = of.of[2]});
    return sums;
}

std::vector<Flows> flows_of(const System &s, const BoundaryValues &known) {
    std::vector<Flows> flows(s.grid.shape.members);
    for (int boundary = 0; boundary < BOUNDARIES; boundary++) {
        const std::vector<BoundarySums> sums = sums_on(s, boundary, known.of[boundary], s.x);
        for (size_t member = 0; member < sums.size(); member++) {
            flows[member].inflows[std::min<int>(boundary, SIDES)] += sums[member].inflow;
            flows[member].load += sums[member].load;
        }
    }
    return flows;
}

std::vector<double> set_exact_residual(const System &s, const relax_load &load,
                                       const BoundaryValues &known) {
    const Discretisation &grid = s.grid;
    apply_sources(s, load, known);
    std::vector<double> gross;
    for (const Totals &sums : segment_totals(s.queue, grid.members, subtract_inner_flows, s.b, s.x,
                                             grid.net, grid.diagonal, s.pieces.piece_of))
        gross.push_back(sums.of[0]);
    for (int number = 0; number < BOUNDARIES; number++) {
        const Boundary &boundary = grid.boundaries[number];
        if (boundary.nodes && !boundary.is_flux)
            launch_segments(s.queue, boundary.members, add_inflows, s.b, boundary, known.of[number],
                            s.x);
    }
    return gross;
}

void export_fluxes(System &s, const BoundaryValues &known, int axis, double *fluxes) {
    const Discretisation &grid = s.grid;
    const size_t count = count_of(grid.shape, faces_across(grid.shape, axis));
    std::vector<double> factors = s.scales;
    for (double &factor : factors)
        factor = 1 / (factor * face_area(grid.shape, axis));

    Arena scratch(&s.memory, 0);
    const FaceArray faces = {.values = is_on_device(fluxes) ? fluxes : scratch.take<double>(count),
                             .stride = grid.shape.strides[axis],
                             .length = grid.shape.cells[axis],
                             .is_periodic = grid.shape.sides[2 * axis] == RELAX_PERIODIC,
                             .cell_of = grid.cell_of,
                             .factors = s.for_members(factors)};
    fill_bytes(s.queue, faces.values, 0, count);
    launch_segments(s.queue, grid.members, write_link_fluxes, faces, grid.net.along[axis], s.x);
    for (int number = 0; number < BOUNDARIES; number++) {
        const Boundary &boundary = grid.boundaries[number];
        if (boundary.nodes && number % SIDES / 2 == axis)
            launch_segments(s.queue, boundary.members, write_boundary_fluxes, faces, boundary,
                            number % 2, known.of[number], s.x);
    }
    if (faces.values != fluxes)
        copy(s.queue, fluxes, faces.values, count);
    check(cudaStreamSynchronize(s.queue.stream));
}

} // namespace relax
