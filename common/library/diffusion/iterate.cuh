// The outer loop, which takes x towards the solution of A x = b, and three ways to stop it.
#pragma once

#include <functional>

#include "common/library/diffusion/flows.cuh"
#include "common/library/krylov/progress.cuh"

namespace relax {

struct Solve {
    const System &system;
    relax_options options;
    relax_report *report;
    double start;  // in seconds
    double b_norm; // if it is zero, x must be too, and there is nothing to do
};

// Each of these throws RELAX_CANCELLED or RELAX_NOT_CONVERGED if it must end short of its goal, and
// leaves the latest iterate in x.

void iterate_to_residual(const Solve &solve);

// Until x and the flows are within the tolerance in every member. Returns, for each member, the sum
// of all that flows into its nodes or out of them, other than by links.
std::vector<double> iterate_to_error(Solve solve);

// Until energy(), which the solution minimises, is within the tolerance of its least, and returns
// that. It returns 0 once it falls to `negligible`. The report's error is `factor` times its error.
double iterate_to_energy(const Solve &solve, const std::function<double()> &energy,
                         double negligible, double factor);

} // namespace relax
