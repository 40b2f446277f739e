// The caller's options for an iteration, and telling the caller how it is going.
#pragma once

#include <chrono>

#include "common/library/device/failure.cuh"

namespace relax {

inline double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

// Checks the caller's options, which may be NULL, and fills in those that are zero.
inline relax_options with_defaults(const relax_options *given, double tolerance) {
    relax_options options = given ? *given : relax_options{};
    if (!(options.tolerance >= 0 && options.tolerance < 1 && options.residual_tolerance >= 0))
        refuse(RELAX_BAD_INPUT, "a tolerance must be from 0 up to 1");
    if (options.max_iterations < 0)
        refuse(RELAX_BAD_INPUT, "max_iterations is negative");
    options.tolerance = options.tolerance > 0 ? options.tolerance : tolerance;
    options.max_iterations = options.max_iterations > 0 ? options.max_iterations : 200;
    return options;
}

// Tells the caller of an iteration. If the solve must end short of its goal, this throws.
inline void report_progress(const relax_options &options, const relax_report *report,
                            bool is_done) {
    const bool is_cancelled = options.progress && options.progress(options.context, report) != 0;
    if (!is_done && is_cancelled)
        refuse(RELAX_CANCELLED, "cancelled after %d iterations", report->iterations);
    if (!is_done && report->iterations >= options.max_iterations)
        refuse(RELAX_NOT_CONVERGED, "not converged after %d iterations: the error is about %.2g",
               report->iterations, report->error);
}

} // namespace relax
