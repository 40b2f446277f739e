// When to stop, and when to start afresh.
#include "common/library/diffusion/iterate.cuh"

#include <float.h>

#include "common/library/diffusion/batch.cuh"

namespace relax {
namespace {

// Works out the residual afresh, and forgets the last direction.
void restart(const Solve &solve) {
    const System &s = solve.system;
    const auto restart_it = [&](const auto &cg) {
        return restart_cg(s.queue, s.grid.net, cg, s.b);
    };
    solve.report->residual = std::visit(restart_it, s.cg) / solve.b_norm;
}

CgProgress iterate_once(const Solve &solve) {
    const System &s = solve.system;
    s.iteration.replay(s.queue);
    const CgProgress progress =
        std::visit([&](const auto &cg) { return read_cg_progress(s.queue, cg); }, s.cg);
    solve.report->iterations++;
    solve.report->residual = progress.residual_norm / solve.b_norm;
    solve.report->solve_seconds = seconds_now() - solve.start;
    if (!isfinite(solve.report->residual))
        refuse(RELAX_BAD_INPUT, "the iteration overflowed; the guess or the answer is too large");
    return progress;
}

// Node i takes in g_i = b_i - a_i x_i from its source and its anchor. Links only move heat between
// nodes, so at the solution the g_i add up to zero. These are the sums of g_i, |g_i| and |b_i|.
enum { NET_INFLOW, GROSS_INFLOW, GROSS_LOAD };

__global__ void sum_inflows(Segments members, const double *b, const double *x, Stencil net) {
    double sums[3] = {};
    FOR_EACH_IN_SEGMENT (i, members) {
        const double inflow = b[i] - net.anchor(i) * x[i];
        sums[NET_INFLOW] += inflow;
        sums[GROSS_INFLOW] += fabs(inflow);
        sums[GROSS_LOAD] += fabs(b[i]);
    }
    reduce_segment<3>(members, sums);
}

template <typename Real>
__global__ void sum_flows_of_z(Segments faces, Boundary boundary, Cg<Real> cg) {
    const double unit = cg.scalars->unit;
    double flow[1] = {};
    FOR_EACH_IN_SEGMENT (at, faces)
        if (boundary.conductances[at] > 0)
            flow[0] += boundary.conductances[at] * unit * cg.z[boundary.nodes[at]];
    reduce_segment<1>(faces, flow);
}

template <typename Real>
std::vector<Totals> flows_driven_by_z(const Queue &queue, const Boundary &boundary,
                                      const Cg<Real> &cg) {
    return segment_totals(queue, boundary.members, sum_flows_of_z<Real>, boundary, cg);
}

struct Balance {
    double gross_inflow;
    double imbalance; // the share of that which is in doubt, beyond what rounding explains
};

// A field can be right to many digits while a good conductor carries a flow that is quite wrong. So
// we ask how much heat is unaccounted for. Two errors could cancel in that, so we also ask how much
// the last z, which estimates the error, would drive through each boundary.
std::vector<Balance> balances_of(const System &s) {
    const std::vector<Totals> sums =
        segment_totals(s.queue, s.grid.members, sum_inflows, s.b, s.x, s.grid.net);
    std::vector<double> doubts;
    doubts.reserve(sums.size());
    for (const Totals &member : sums)
        doubts.push_back(fabs(member.of[NET_INFLOW]));
    for (const Boundary &boundary : s.grid.boundaries) {
        if (!boundary.nodes || boundary.is_flux)
            continue;
        const std::vector<Totals> changes = std::visit(
            [&](const auto &cg) { return flows_driven_by_z(s.queue, boundary, cg); }, s.cg);
        for (size_t member = 0; member < changes.size(); member++)
            doubts[member] = fmax(doubts[member], fabs(changes[member].of[0]));
    }
    std::vector<Balance> balances;
    for (size_t member = 0; member < sums.size(); member++) {
        const double gross = sums[member].of[GROSS_INFLOW];
        const double excess = doubts[member] - 4 * DBL_EPSILON * sums[member].of[GROSS_LOAD];
        balances.push_back({.gross_inflow = gross, .imbalance = excess > 0 ? excess / gross : 0});
    }
    return balances;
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

// Where the members stand after an iteration. Each figure is that of the worst.
struct Standing {
    double error_share; // of the range of x
    double imbalance;   // infinite while any error is too large
    bool is_stuck;      // if the steps of every member that is out of balance are negligible
};

// The stopping rule's memory of each member.
struct Judge {
    const Solve &solve;
    const CommonScale &scale;
    std::vector<double> fresh_errors, gross_inflows;

    // An iteration is fresh if it follows a restart.
    Standing judge(const CgProgress &whole, bool is_fresh) {
        constexpr double ROUNDING = 1e-13, NEGLIGIBLE = 1e-3;
        const double tolerance = solve.options.tolerance;
        const std::vector<CgProgress> members = progress_of_members(solve.system, whole);
        Standing standing = {.imbalance = INFINITY};
        std::vector<bool> are_negligible;
        solve.report->error = 0;
        for (size_t m = 0; m < members.size(); m++) {
            const double error = error_after(members[m]);
            const double highest = members[m].highest, lowest = members[m].lowest;
            const double range = highest - lowest + ROUNDING / tolerance * fmax(highest, -lowest);
            fresh_errors[m] = is_fresh ? error : fresh_errors[m];
            are_negligible.push_back(error <=
                                     NEGLIGIBLE * fmin(tolerance * range, fresh_errors[m]));
            standing.error_share = fmax(standing.error_share, error > 0 ? error / range : 0);
            solve.report->error = fmax(solve.report->error, error * scale.unit(m));
        }
        if (standing.error_share > tolerance)
            return standing;

        const std::vector<Balance> balances = balances_of(solve.system);
        standing.imbalance = 0, standing.is_stuck = true;
        for (size_t m = 0; m < members.size(); m++) {
            standing.imbalance = fmax(standing.imbalance, balances[m].imbalance);
            standing.is_stuck &= balances[m].imbalance <= tolerance || are_negligible[m];
            gross_inflows[m] = balances[m].gross_inflow * scale.unit(m);
        }
        return standing;
    }
};

} // namespace

void iterate_to_residual(const Solve &solve) {
    relax_report *report = solve.report;
    const auto is_met = [&] { return report->residual <= solve.options.residual_tolerance; };
    if (solve.b_norm == 0)
        return;
    double last = INFINITY;
    restart(solve);
    do {
        report->error = error_after(iterate_once(solve));
        const bool seemed_met = is_met();
        if (seemed_met)
            restart(solve);
        report_progress(solve.options, solve.report, is_met());
        if (seemed_met && !is_met())
            refuse_stagnation("residual", report->residual, &last);
    } while (!is_met());
}

// The residual's drift can also leave the flows out of balance while the steps shrink to nothing.
// So we restart then, too.
std::vector<double> iterate_to_error(Solve solve) {
    std::vector<double> zeros(solve.system.grid.shape.members);
    if (solve.b_norm == 0)
        return zeros;
    const CommonScale scale(solve.system, &solve.b_norm);
    Judge judge = {.solve = solve, .scale = scale, .fresh_errors = zeros, .gross_inflows = zeros};
    double last_error = INFINITY, last_imbalance = INFINITY;
    try {
        restart(solve);
        for (bool is_fresh = true, seemed_met = false;;) {
            const Standing standing = judge.judge(iterate_once(solve), is_fresh);
            const bool is_met = standing.imbalance <= solve.options.tolerance;
            report_progress(solve.options, solve.report, is_met && is_fresh);
            if (is_met && is_fresh)
                break;
            if (seemed_met && !is_met)
                refuse_stagnation("error, as a share of the range of u,", standing.error_share,
                                  &last_error);
            if (standing.is_stuck && !is_met)
                refuse_stagnation("share of the heat that is lost", standing.imbalance,
                                  &last_imbalance);
            seemed_met = is_met;
            is_fresh = is_met || standing.is_stuck;
            if (is_fresh)
                restart(solve);
        }
    } catch (const Failure &) {
        scale.undo();
        throw;
    }
    scale.undo();
    return judge.gross_inflows;
}

// An error e in x adds only e . A e to the energy, so half the iterations will do. Each lowers it
// by its energy_decrease.
double iterate_to_energy(const Solve &solve, const std::function<double()> &energy,
                         double negligible, double factor) {
    constexpr double SAFETY_FACTOR = 4;
    if (solve.b_norm == 0)
        return energy();
    double latest = INFINITY;
    restart(solve);
    for (bool is_done = false; !is_done;) {
        const double error = SAFETY_FACTOR * iterate_once(solve).energy_decrease;
        if (error <= solve.options.tolerance * latest)
            latest = energy();
        is_done = error <= solve.options.tolerance * latest || latest <= negligible;
        solve.report->error = factor * error;
        report_progress(solve.options, solve.report, is_done);
    }
    return latest > negligible ? latest : 0;
}

} // namespace relax
