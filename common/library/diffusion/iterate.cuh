// The solves that the public calls offer.
#pragma once

#include <chrono>

#include "common/library/diffusion/system.cuh"

namespace relax {

inline double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

// Checks the caller's options, which may be NULL, and fills in those that are zero.
relax_options with_defaults(const relax_options *given, double tolerance);

// Writes u and the flows even if it then throws RELAX_CANCELLED or RELAX_NOT_CONVERGED.
void solve_for_field(const System &s, const relax_load &load, const relax_options &options,
                     double *u, relax_report *report);

// The two sides across the axis must be fixed, and the only anchors.
double solve_for_conductivity(const System &s, int axis, const relax_options &options,
                              relax_report *report);

} // namespace relax
