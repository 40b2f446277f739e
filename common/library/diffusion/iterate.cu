// The outer loop, and when to stop it.
#include "common/library/diffusion/iterate.cuh"

#include <float.h>

#include "common/library/diffusion/loads.cuh"

namespace relax {
namespace {

struct Solve {
    const System &system;
    relax_options options;
    relax_report *report;
    double start, b_norm;
};

Solve start_solve(const System &s, const relax_load &load, const relax_options &options,
                  relax_report *report) {
    const double start = seconds_now();
    return {.system = s,
            .options = options,
            .report = report,
            .start = start,
            .b_norm = apply_load(s, load)};
}

void finish_solve(const Solve &solve, const relax_load &load, double *u) {
    const System &s = solve.system;
    export_solution(s, u);
    for (int side = 0; side < SIDES; side++)
        solve.report->flows[side] = sums_on_side(s, load, side).inflow / s.grid.scale;
    solve.report->solve_seconds = seconds_now() - solve.start;
}

// Works out the residual afresh, and forgets the last direction.
void restart(const Solve &solve) {
    const System &s = solve.system;
    solve.report->residual = restart_cg(s.queue, s.grid.net, s.cg, s.b) / solve.b_norm;
}

CgProgress iterate_once(const Solve &solve) {
    const System &s = solve.system;
    s.iteration.replay(s.queue);
    const CgProgress progress = read_cg_progress(s.queue);
    solve.report->iterations++;
    solve.report->residual = progress.residual_norm / solve.b_norm;
    solve.report->solve_seconds = seconds_now() - solve.start;
    if (!isfinite(solve.report->residual))
        refuse(RELAX_BAD_INPUT, "the iteration overflowed; the guess or the answer is too large");
    return progress;
}

// Tells the caller of an iteration. If the solve must end short of its goal, this throws.
void report_progress(const Solve &solve, bool is_done) {
    const relax_options &options = solve.options;
    const bool is_cancelled =
        options.progress && options.progress(options.context, solve.report) != 0;
    if (!is_done && is_cancelled)
        refuse(RELAX_CANCELLED, "cancelled after %d iterations", solve.report->iterations);
    if (!is_done && solve.report->iterations >= options.max_iterations)
        refuse(RELAX_NOT_CONVERGED, "not converged after %d iterations: the error is about %.2g",
               solve.report->iterations, solve.report->error);
}

// Node i takes in g_i = b_i - a_i x_i from its source and its anchor. Links only move heat between
// nodes, so at the solution the g_i add up to zero. These are the sums of g_i, |g_i| and |b_i|.
enum { NET_INFLOW, GROSS_INFLOW, GROSS_LOAD };

__global__ void sum_inflows(const double *b, const double *x, Stencil net, Reduction reduction) {
    double sums[3] = {};
    FOR_EACH (i, net.count) {
        const double inflow = b[i] - net.anchor(i) * x[i];
        sums[NET_INFLOW] += inflow;
        sums[GROSS_INFLOW] += fabs(inflow);
        sums[GROSS_LOAD] += fabs(b[i]);
    }
    reduce_for_host<3>(reduction, sums);
}

// A field can be right to many digits while a good conductor carries a flow that is quite wrong.
// This is the share of the heat that is unaccounted for, beyond what rounding explains.
double imbalance_of(const Solve &solve) {
    const System &s = solve.system;
    launch(s.queue, s.grid.net.count, sum_inflows, s.b, s.cg.x, s.grid.net, s.queue.reduction);
    const Totals sums = totals_of(s.queue);
    const double excess = fabs(sums.of[NET_INFLOW]) - 4 * DBL_EPSILON * sums.of[GROSS_LOAD];
    return excess > 0 ? excess / sums.of[GROSS_INFLOW] : 0;
}

// The steps shrink by half or more each time, so all those to come add up to no more than the last.
double error_after(const CgProgress &progress) {
    constexpr double SAFETY_FACTOR = 2;
    return SAFETY_FACTOR * progress.largest_change;
}

// The residual that the steps update can drift from the true b - A x, so a stop counts only if it
// holds after a restart. If that comes no nearer than the last restart did, more will not help.
void refuse_stagnation(const char *measure, double reached, double *last) {
    if (reached > *last / 2)
        refuse(RELAX_NOT_CONVERGED,
               "rounding keeps the %s at about %.2g, which is more than the tolerance allows",
               measure, reached);
    *last = reached;
}

void solve_to_residual(const Solve &solve) {
    relax_report *report = solve.report;
    const auto is_met = [&] { return report->residual <= solve.options.residual_tolerance; };
    double last = INFINITY;
    restart(solve);
    do {
        report->error = error_after(iterate_once(solve));
        const bool seemed_met = is_met();
        if (seemed_met)
            restart(solve);
        report_progress(solve, is_met());
        if (seemed_met && !is_met())
            refuse_stagnation("residual", report->residual, &last);
    } while (!is_met());
}

// That drift can also leave the flows out of balance while the steps shrink to nothing. So we
// restart whenever a step is negligible, too. An iteration is fresh if it follows a restart.
void solve_to_error(const Solve &solve) {
    constexpr double ROUNDING = 1e-13, NEGLIGIBLE = 1e-3;
    relax_report *report = solve.report;
    double last = INFINITY, last_imbalance = INFINITY, fresh_error = 0;
    restart(solve);
    for (bool is_fresh = true, seemed_met = false;;) {
        const CgProgress progress = iterate_once(solve);
        const double highest = progress.highest, lowest = progress.lowest;
        const double allowed =
            solve.options.tolerance * (highest - lowest) + ROUNDING * fmax(highest, -lowest);
        report->error = error_after(progress);
        fresh_error = is_fresh ? report->error : fresh_error;
        const double imbalance = report->error <= allowed ? imbalance_of(solve) : INFINITY;
        const bool is_met = imbalance <= solve.options.tolerance;
        const bool is_negligible = report->error <= NEGLIGIBLE * fmin(allowed, fresh_error);
        report_progress(solve, is_met && is_fresh);
        if (is_met && is_fresh)
            return;
        if (seemed_met && !is_met)
            refuse_stagnation("error", report->error, &last);
        if (is_negligible && !is_met)
            refuse_stagnation("share of the heat that is lost", imbalance, &last_imbalance);
        seemed_met = is_met;
        is_fresh = is_met || is_negligible;
        if (is_fresh)
            restart(solve);
    }
}

// The sum of c_ij (x_i - x_j)^2 over the links. Each is met from both ends, hence the half.
__global__ void sum_link_power(const double *x, Stencil net, Reduction reduction) {
    double power[1] = {};
    FOR_EACH (i, net.count)
        net.for_each_link(i, [&](int j, double conductance) {
            power[0] += conductance * (x[i] - x[j]) * (x[i] - x[j]) / 2;
        });
    reduce_for_host<1>(reduction, power);
}

double power_of(const System &s, const relax_load &load) {
    launch(s.queue, s.grid.net.count, sum_link_power, s.cg.x, s.grid.net, s.queue.reduction);
    double power = totals_of(s.queue).of[0];
    for (int side = 0; side < SIDES; side++)
        power += sums_on_side(s, load, side).power;
    return power;
}

// Under a difference of 1, the flow equals the power that the network dissipates, the sum of
// c * drop^2. The solution minimises that, so an error e in the field adds only e . A e to it, and
// half the iterations will do. Each lowers it by its energy_decrease. Returns the flow times
// `factor`.
double solve_for_flow(const Solve &solve, const relax_load &load, double factor) {
    constexpr double SAFETY_FACTOR = 4;
    double power = INFINITY;
    bool is_done = false;
    restart(solve);
    while (!is_done) {
        const double error = SAFETY_FACTOR * iterate_once(solve).energy_decrease;
        if (error <= solve.options.tolerance * power)
            power = power_of(solve.system, load);
        is_done = error <= solve.options.tolerance * power;
        solve.report->error = factor * error;
        report_progress(solve, is_done);
    }
    return factor * power;
}

} // namespace

relax_options with_defaults(const relax_options *given, double tolerance) {
    relax_options options = given ? *given : relax_options{};
    if (!(options.tolerance >= 0 && options.tolerance < 1 && options.residual_tolerance >= 0))
        refuse(RELAX_BAD_INPUT, "a tolerance must be from 0 up to 1");
    if (options.max_iterations < 0)
        refuse(RELAX_BAD_INPUT, "max_iterations is negative");
    options.tolerance = options.tolerance > 0 ? options.tolerance : tolerance;
    options.max_iterations = options.max_iterations > 0 ? options.max_iterations : 200;
    return options;
}

void solve_for_field(const System &s, const relax_load &load, const relax_options &options,
                     double *u, relax_report *report) {
    const Solve solve = start_solve(s, load, options, report);
    try {
        if (solve.b_norm > 0 && options.residual_tolerance > 0)
            solve_to_residual(solve);
        else if (solve.b_norm > 0)
            solve_to_error(solve);
    } catch (const Failure &failure) {
        if (failure.status == RELAX_CANCELLED || failure.status == RELAX_NOT_CONVERGED)
            finish_solve(solve, load, u);
        throw;
    }
    finish_solve(solve, load, u);
}

double solve_for_conductivity(const System &s, int axis, const relax_options &options,
                              relax_report *report) {
    if (!s.pieces.percolates[axis])
        return 0;
    relax_load load = {};
    load.side_values[2 * axis] = 1;
    const Shape &shape = s.grid.shape;
    const double length = shape.cells[axis] * shape.spacing[axis];
    const double area = shape.count * shape.volume / length;
    const double value =
        solve_for_flow(start_solve(s, load, options, report), load, length / area / s.grid.scale);
    report->flows[2 * axis] = value * area / length;
    report->flows[2 * axis + 1] = -value * area / length;
    return value;
}

} // namespace relax
