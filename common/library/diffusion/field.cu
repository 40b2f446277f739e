// Beside a fixed side, a good conductor may carry its flow on a difference that is smaller than the
// last digit of u. No u in double then gives that flow. So we solve again for the error e that is
// left in u, and add the flow that e drives: iterative refinement.
#include "common/library/diffusion/field.cuh"

#include <float.h>

namespace relax {
namespace {

constexpr double ROUND_TOLERANCE = 1e-6;
enum { MOST_ROUNDS = 6 };

bool rounding_spoils(const std::vector<Flows> &flows, const std::vector<double> &gross_inflows,
                     double tolerance) {
    for (size_t member = 0; member < flows.size(); member++)
        if (4 * DBL_EPSILON * flows[member].load > tolerance * gross_inflows[member])
            return true;
    return false;
}

// Solves for the e whose residual is b, adds its flows, and leaves b as what is then left over. A
// round that falls short has still done some good, and that residual will show how much.
void take_round(const Solve &solve, double b_norm, std::vector<Flows> *flows) {
    const System &s = solve.system;
    relax_report report = *solve.report;
    report.iterations = 0;
    Solve round = {.system = s,
                   .options = solve.options,
                   .report = &report,
                   .start = solve.start,
                   .b_norm = b_norm};
    round.options.tolerance = ROUND_TOLERANCE;
    fill_bytes(s.queue, s.x, 0, s.grid.net.count);
    try {
        iterate_to_error(round);
    } catch (const Failure &failure) {
        if (failure.status != RELAX_NOT_CONVERGED)
            throw;
    }
    solve.report->iterations += report.iterations;

    const std::vector<Flows> changes = flows_of(s, {});
    for (size_t member = 0; member < changes.size(); member++)
        for (int n = 0; n <= SIDES; n++)
            (*flows)[member].inflows[n] += changes[member].inflows[n];
    launch(s.queue, s.grid.net.count, find_residual<Stencil>, s.b, s.b, s.x, s.grid.net);
}

// b must be the exact residual. It is heat that must leave somehow, so no flow is off by more than
// all of it. The answer for u stands whatever happens here, so flows that stay in doubt become NaN,
// and are no failure. `inner_flows` are those from the sources, and through d.
void refine_flows(const Solve &solve, const std::vector<double> &inner_flows,
                  std::vector<Flows> *flows) {
    const std::vector<Magnitude> at_first = magnitudes_of(solve.system, solve.system.b);
    std::vector<Magnitude> residuals = at_first;
    const auto is_settled = [&](size_t member) {
        double gross = inner_flows[member];
        for (const double inflow : (*flows)[member].inflows)
            gross += fabs(inflow);
        return residuals[member].sum <=
               solve.options.tolerance * gross + DBL_EPSILON * at_first[member].sum;
    };
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool all_are_settled = true;
        double squares = 0;
        for (size_t member = 0; member < residuals.size(); member++) {
            all_are_settled &= is_settled(member);
            squares += residuals[member].squares;
        }
        if (all_are_settled)
            return;
        take_round(solve, sqrt(squares), flows);
        residuals = magnitudes_of(solve.system, solve.system.b);
    }
    for (size_t member = 0; member < residuals.size(); member++)
        if (!is_settled(member))
            (*flows)[member].inflows.fill(NAN);
}

void report_flows(const Solve &solve, std::vector<Flows> *flows) {
    for (size_t member = 0; member < flows->size(); member++)
        for (int n = 0; n <= SIDES; n++) {
            double &inflow = (*flows)[member].inflows[n];
            inflow /= solve.system.scales[member];
            (n < SIDES ? solve.report->flows[n] : solve.report->pinned_flow) += inflow;
        }
    solve.report->solve_seconds = seconds_now() - solve.start;
}

void write_field(const System &s, const BoundaryValues &known, double *u) {
    centre_floating_pieces(s);
    export_solution(s, known, u);
}

} // namespace

void solve_for_field(const System &s, const relax_load &load, const relax_options &options,
                     double *u, std::vector<Flows> *flows, relax_report *report) {
    const double start = seconds_now();
    const bool stops_on_residual = options.residual_tolerance > 0;
    if (stops_on_residual && s.grid.shape.members > 1)
        refuse(RELAX_BAD_INPUT, "a batch has a tolerance, and no residual_tolerance");
    const BoundaryValues known = import_boundary_values(s, load);
    const Solve solve = {.system = s,
                         .options = options,
                         .report = report,
                         .start = start,
                         .b_norm = apply_load(s, load, known)};

    std::vector<double> gross_inflows;
    try {
        if (stops_on_residual)
            iterate_to_residual(solve);
        else
            gross_inflows = iterate_to_error(solve);
    } catch (const Failure &failure) {
        if (failure.status == RELAX_CANCELLED || failure.status == RELAX_NOT_CONVERGED) {
            *flows = flows_of(s, known);
            write_field(s, known, u);
            report_flows(solve, flows);
        }
        throw;
    }

    *flows = flows_of(s, known);
    if (!stops_on_residual && rounding_spoils(*flows, gross_inflows, options.tolerance)) {
        // Before u is written, since the caller's source may be the same array.
        const std::vector<double> inner_flows = set_exact_residual(s, load, known);
        write_field(s, known, u);
        refine_flows(solve, inner_flows, flows);
    } else {
        write_field(s, known, u);
    }
    report_flows(solve, flows);
}

} // namespace relax
