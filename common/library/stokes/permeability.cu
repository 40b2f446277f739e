// Write the equations as M x = b. The flow is b . x, and for an x with the error e and the residual
// r,
//
//     (b + r) . x = (the true flow) - e . M e.
//
// So that sum has twice the digits of x. Its error is r . M^-1 r, which the preconditioner
// estimates.
#include "common/library/stokes/permeability.cuh"

#include "common/library/krylov/arnoldi.cuh"
#include "common/library/krylov/progress.cuh"
#include "common/library/stokes/blocks.cuh"
#include "common/library/stokes/fields.cuh"

namespace relax {
namespace {

// An int must hold the number of any face. With a longer voxel, the cycles lose their grip.
constexpr double MAX_FACES = 2.1e9, MAX_ELONGATION = 10;
constexpr size_t LEAST_BYTES_A_PORE = 300;
constexpr double TOLERANCE_FOR_FIELDS = 1e-10;

Shape shape_of_sample(const relax_sample &sample) {
    relax_problem grid = {};
    std::copy_n(sample.cells, 3, grid.cells);
    std::copy_n(sample.spacing, 3, grid.spacing);
    const Shape shape = shape_of(grid);
    const double shortest = *std::min_element(shape.cells, shape.cells + shape.axes);
    if (shape.axes * (double)shape.count * (1 + 1 / shortest) > MAX_FACES)
        refuse(RELAX_TOO_LARGE, "the sample has more than the %.2g faces that its indices can hold",
               MAX_FACES);
    const double *h = shape.spacing, narrowest = std::min({h[0], h[1], h[shape.axes == 3 ? 2 : 0]});
    if (longest_spacing(shape) > MAX_ELONGATION * narrowest)
        refuse(RELAX_BAD_INPUT,
               "a voxel may be at most %g times as long as it is wide; resample the image",
               MAX_ELONGATION);
    if (!sample.pores)
        refuse(RELAX_BAD_INPUT, "the pores are NULL");
    if ((unsigned)sample.sides > RELAX_ALL_PERIODIC)
        refuse(RELAX_BAD_INPUT, "the sides are none of the kinds of relax_sample_sides");
    return shape;
}

// A flow, and the axis of the force that drives it.
struct Driven {
    double *x;
    int axis;
};

enum { SQUARED_RESIDUAL, FLOW, SQUARED_SPEED, FLOW_SUMS };

// The flow is that along the other's axis, to which the other's own x gives the same correction.
__global__ void measure_flow(float *residual, Driven own, Driven other, StokesMatrix m,
                             Reduction reduction) {
    double sums[FLOW_SUMS] = {};
    for_each_product(m, Stored<double>{own.x}, [&](int i, double x, double Mx) {
        const double r = m.force(i, own.axis) - Mx;
        sums[SQUARED_RESIDUAL] += r * r;
        sums[FLOW] += m.force(i, other.axis) * x + r * other.x[i];
        sums[SQUARED_SPEED] += i < m.velocities ? m.pores_of[i].volume() * x * x : 0;
        residual[i] = (float)r;
    });
    reduce_for_host<FLOW_SUMS>(reduction, sums);
}

// The velocities' part and the pressures' have opposite signs, and must not be let cancel.
__global__ void estimate_error(const float *r, const float *z, StokesMatrix m,
                               Reduction reduction) {
    double parts[2] = {};
    FOR_EACH (i, m.velocities + m.pressures) {
        const double product = (double)r[i] * z[i];
        parts[0] += i < m.velocities ? product : 0;
        parts[1] += i < m.velocities ? 0 : product;
    }
    reduce_for_host<2>(reduction, parts);
}

// All that a set-up leaves for the solves. If nothing can flow, it stops at the pores.
struct Seepage {
    const double start = seconds_now();
    Memory memory;
    Shape shape;
    Arena kept;
    Queue queue;
    Pores pores = {};
    StokesMatrix matrix = {};
    std::unique_ptr<BlockPreconditioner> preconditioner;
    Basis basis = {};

    Seepage(const Memory &source, const Shape &shape, const relax_sample &sample, int wanted)
        : memory(source), shape(shape), kept(&memory, chunk_bytes(shape)),
          queue(queue_for(memory.stream, kept)) {
        set_up(sample, wanted);
        basis.count = threads_for(matrix);
        basis.first_block = matrix.velocities;
        kept.reserve((2 * ROUND_STEPS + 1) * sizeof(float) * basis.count);
        for (float *&v : basis.v)
            v = kept.take<float>(basis.count);
        for (float *&z : basis.z)
            z = kept.take<float>(basis.count);
    }

    void set_up(const relax_sample &sample, int wanted) {
        Arena numbers(&memory, 0);
        AlternatingArenas scratch(&memory, chunk_bytes(shape));
        pores = find_pores(queue, numbers, scratch.next_stage(), shape, sample, wanted);
        if (pores.count == shape.count && sample.sides != RELAX_WALLS)
            refuse(RELAX_BAD_INPUT,
                   "nothing holds the fluid back, since the sample has no solid and no walls");
        if (pores.count == 0)
            return;
        Arena(&memory, 0)
            .take<char>(LEAST_BYTES_A_PORE * pores.count); // so that any refusal is quick
        matrix = assemble_stokes(queue, kept, scratch.next_stage(), pores);
        preconditioner = std::make_unique<BlockPreconditioner>(queue, kept, scratch, matrix, pores);
        check(cudaStreamSynchronize(queue.stream));
    }

    void describe(relax_report *report) const {
        *report = {.set_up_seconds = seconds_now() - start,
                   .unknowns = (size_t)basis.count,
                   .levels = preconditioner ? preconditioner->levels() : 0,
                   .device_bytes = memory.peak};
    }

    void describe(relax_flow *flow, double channel_width) const {
        flow->porosity = (double)pores.all / shape.count;
        flow->flowing_share = pores.count > 0 ? (double)pores.count / pores.all : 0;
        flow->channel_width = channel_width;
    }

    Driven still_fluid(int axis) {
        const Driven driven = {.x = kept.take<double>(basis.count), .axis = axis};
        fill_bytes(queue, driven.x, 0, basis.count);
        return driven;
    }

    // From a sum over the faces to a permeability.
    double factor() const {
        return pow(longest_spacing(shape), 2) / shape.count;
    }

    Totals measure(Driven own, Driven other) const {
        launch(queue, basis.count, measure_flow, basis.v[0], own, other, matrix, queue.reduction);
        return totals_of(queue);
    }

    double error_of_residual() const {
        launch(queue, basis.count, estimate_error, basis.v[0], basis.z[0], matrix, queue.reduction);
        const Totals parts = totals_of(queue);
        return fabs(parts.of[0]) + fabs(parts.of[1]);
    }
};

struct Solution {
    double permeability, channel_width;
};

// The first z is there already. However it ends, it leaves x as the latest iterate.
void take_round(const Seepage &s, Driven driven, double norm, const relax_options &options,
                relax_report *report) {
    ArnoldiRound round(s.basis, norm);
    try {
        while (!round.is_over()) {
            const int step = round.steps();
            if (step > 0) {
                report_progress(options, report, false);
                s.preconditioner->apply(s.queue, s.basis.z[step], s.basis.v[step]);
            }
            round.take_step(s.queue, s.matrix);
            report->iterations++;
            report->solve_seconds = seconds_now() - s.start - report->set_up_seconds;
        }
    } catch (const Failure &) {
        round.add_best_sum(s.queue, driven.x);
        throw;
    }
    round.add_best_sum(s.queue, driven.x);
}

// It stops when both the last round's change and the estimate of the error are small, since a
// stalled iteration changes nothing either. In a slit of width h, the mean of u^2 is h^2 / 10 times
// that of its slope squared, and the sum of those slopes is the flow.
Solution solve_along(const Seepage &s, Driven driven, const relax_options &options,
                     relax_report *report) {
    constexpr double ROUNDING = 1e-13;
    for (double last_flow = 0, first_norm = 0;;) {
        const Totals sums = s.measure(driven, driven);
        const double flow = sums.of[FLOW], norm = sqrt(sums.of[SQUARED_RESIDUAL]);
        if (!isfinite(flow + norm))
            refuse(RELAX_NOT_CONVERGED, "the iteration overflowed");
        s.preconditioner->apply(s.queue, s.basis.z[0], s.basis.v[0]);
        const double change = norm > 0 ? fabs(flow - last_flow) - ROUNDING * flow : 0;
        report->error = flow > 0 ? fmax(s.error_of_residual(), change) / flow : 1;
        report->residual = first_norm > 0 ? norm / first_norm : 1;
        const bool is_done = report->error <= options.tolerance;
        if (first_norm > 0)
            report_progress(options, report, is_done);
        if (is_done)
            return {.permeability = s.factor() * flow,
                    .channel_width = sqrt(10 * sums.of[SQUARED_SPEED] / flow)};
        first_norm = first_norm > 0 ? first_norm : norm;
        last_flow = flow;
        take_round(s, driven, norm, options, report);
    }
}

bool wants_fields(const relax_flow &flow) {
    for (const double *array :
         {flow.pressure, flow.velocity[0], flow.velocity[1], flow.velocity[2]})
        require_aligned("a field", array, sizeof(double));
    return flow.pressure || flow.velocity[0] || flow.velocity[1] || flow.velocity[2];
}

} // namespace

double solve_for_permeability(const Memory &memory, const relax_sample &sample, int axis,
                              relax_flow *flow, relax_options options, relax_report *report) {
    const Shape shape = shape_of_sample(sample);
    if (axis < 0 || axis >= shape.axes)
        refuse(RELAX_BAD_INPUT, "a grid of %d dimensions has no axis %d", shape.axes, axis);
    if (wants_fields(*flow))
        options.tolerance = fmin(options.tolerance, TOLERANCE_FOR_FIELDS);
    Seepage s(memory, shape, sample, 1 << axis);
    const Driven driven = s.still_fluid(axis);
    s.describe(report);
    const auto write_fields = [&] {
        Arena scratch(&s.memory, 0);
        export_flow(s.queue, scratch, shape, s.matrix, driven.x, axis, *flow);
    };
    Solution solution = {};
    try {
        solution = s.pores.ways ? solve_along(s, driven, options, report) : solution;
    } catch (const Failure &failure) {
        if (failure.status == RELAX_CANCELLED || failure.status == RELAX_NOT_CONVERGED)
            write_fields();
        throw;
    }
    write_fields();
    s.describe(flow, solution.channel_width);
    report->device_bytes = s.memory.peak;
    return solution.permeability;
}

void solve_for_permeability_tensor(const Memory &memory, const relax_sample &sample,
                                   double tensor[3][3], relax_flow *flow, relax_options options,
                                   relax_report *report) {
    const Shape shape = shape_of_sample(sample);
    if (sample.sides != RELAX_ALL_PERIODIC || wants_fields(*flow))
        refuse(RELAX_BAD_INPUT, "a tensor is of a sample with periodic sides, and has no fields");
    Seepage s(memory, shape, sample, (1 << shape.axes) - 1);
    s.describe(report);
    const double iterations_each = options.max_iterations;
    std::vector<Driven> flows;
    double found[3][3] = {}, narrowest = INFINITY, largest_error = 0;
    for (int b = 0; b < shape.axes; b++) {
        if (!(s.pores.ways >> b & 1))
            continue;
        options.max_iterations = (int)fmin(report->iterations + iterations_each, INT32_MAX);
        const Driven driven = s.still_fluid(b);
        const Solution solution = solve_along(s, driven, options, report);
        found[b][b] = solution.permeability;
        for (const Driven &other : flows)
            found[other.axis][b] = found[b][other.axis] =
                s.factor() * s.measure(driven, other).of[FLOW];
        flows.push_back(driven);
        narrowest = fmin(narrowest, solution.channel_width);
        largest_error = fmax(largest_error, report->error);
    }
    report->error = largest_error;
    report->device_bytes = s.memory.peak;
    s.describe(flow, flows.empty() ? 0 : narrowest);
    std::copy_n(&found[0][0], 9, &tensor[0][0]);
}

} // namespace relax
