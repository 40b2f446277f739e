// Under a difference of 1, the flow equals the power that the network dissipates, the sum of
// c * drop^2. The solution minimises that, so the power is far more accurate than the field.
#include "common/library/diffusion/effective.cuh"

namespace relax {
namespace {

// A field that is x, less a fall from each cell to the next along one axis.
struct TiltedField {
    const double *x;
    int axis;
    double fall;

    __device__ double drop(int i, int j, int along) const {
        return x[i] - x[j] + (along == axis ? fall : 0);
    }
};

// The sum over the links of c times the drop in each field.
__global__ void sum_link_power(TiltedField a, TiltedField b, Stencil net, Reduction reduction) {
    double power[1] = {};
    FOR_EACH (i, net.count) {
#pragma unroll
        for (int axis = 0; axis < 3; axis++) {
            const double conductance = axis < net.axes ? net.along[axis].faces[i] : 0;
            if (conductance > 0) {
                const int j = net.along[axis].beyond_face(i);
                power[0] += conductance * a.drop(i, j, axis) * b.drop(i, j, axis);
            }
        }
    }
    reduce_for_host<1>(reduction, power);
}

double link_power(const System &s, TiltedField a, TiltedField b) {
    launch(s.queue, s.grid.net.count, sum_link_power, a, b, s.grid.net, s.queue.reduction);
    return totals_of(s.queue).of[0];
}

// What the fall alone would drive into each node, less what it would drive out.
__global__ void load_by_fall(double *b, Direction axis, double fall, int count) {
    FOR_EACH (i, count) {
        const int low = axis.lows[i];
        b[i] = fall * ((low != i ? axis.faces[low] : 0) - axis.faces[i]);
    }
}

// Leaves x as the periodic part of the field. If no path winds round the axis, the power falls for
// ever, so a small enough share of what it was at first counts as none.
double power_under_fall(const System &s, const TiltedField &field, Solve solve, double factor) {
    constexpr double NEGLIGIBLE = 1e-22;
    const int count = s.grid.net.count;
    const auto power = [&] { return link_power(s, field, field); };
    launch(s.queue, count, load_by_fall, s.b, s.grid.net.along[field.axis], field.fall, count);
    fill_bytes(s.queue, s.x, 0, count);
    solve.b_norm = sqrt(magnitudes_of(s, s.b)[0].squares);
    return iterate_to_energy(solve, power, NEGLIGIBLE * power(), factor);
}

} // namespace

double solve_for_conductivity(const System &s, int axis, const relax_options &options,
                              relax_report *report) {
    if (!s.pieces.percolates[axis])
        return 0;
    const double start = seconds_now();
    BoundaryValues known = {};
    known.of[2 * axis].uniform = 1;
    const Solve solve = {.system = s,
                         .options = options,
                         .report = report,
                         .start = start,
                         .b_norm = apply_load(s, {}, known)};
    const auto power = [&] {
        double sum = link_power(s, {.x = s.x}, {.x = s.x});
        for (int side = 2 * axis; side < 2 * axis + 2; side++)
            sum += sums_on(s, side, known.of[side], s.x)[0].power;
        return sum;
    };
    const Shape &shape = s.grid.shape;
    const double length = shape.cells[axis] * shape.spacing[axis];
    const double area = shape.count * shape.volume / length;
    const double factor = length / area / s.scales[0];
    const double value = factor * iterate_to_energy(solve, power, 0, factor);
    report->flows[2 * axis] = value * area / length;
    report->flows[2 * axis + 1] = -value * area / length;
    return value;
}

// Periodic homogenisation. Each field falls by 1 a cell, so that no spacing can make it overflow.
void solve_for_tensor(System &s, const relax_options &options, double tensor[3][3],
                      relax_report *report) {
    const Shape &shape = s.grid.shape;
    const int count = s.grid.net.count;
    const auto factor_for = [&](int a, int b) {
        return shape.spacing[a] * shape.spacing[b] / (shape.count * shape.volume * s.scales[0]);
    };
    Arena scratch(&s.memory, 0);
    TiltedField fields[3] = {};
    double found[3][3] = {}, largest_error = 0;
    Solve solve = {.system = s, .options = options, .report = report, .start = seconds_now()};
    for (int a = 0; a < shape.axes; a++) {
        fields[a] = {.x = s.x, .axis = a, .fall = 1};
        solve.options.max_iterations =
            (int)fmin((double)report->iterations + options.max_iterations, INT32_MAX);
        found[a][a] = factor_for(a, a) * power_under_fall(s, fields[a], solve, factor_for(a, a));
        largest_error = fmax(largest_error, report->error);
        for (int b = 0; b < a; b++)
            if (found[a][a] > 0 && found[b][b] > 0)
                found[a][b] = found[b][a] = factor_for(a, b) * link_power(s, fields[a], fields[b]);
        if (a + 1 < shape.axes) {
            double *kept = scratch.take<double>(count);
            copy(s.queue, kept, s.x, count);
            fields[a].x = kept;
        }
    }
    report->error = largest_error;
    report->device_bytes = s.memory.peak;
    std::copy_n(&found[0][0], 9, &tensor[0][0]);
}

} // namespace relax
