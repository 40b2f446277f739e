// A chapter's way to call the library: its failures as ours, and its iterations under our stopping
// rule.
#pragma once

#include <float.h>
#include <limits.h>
#include <math.h>

#include "common/harness/base/fail.h"
#include "common/harness/base/real.h"
#include "common/harness/stopping/stopping.h"
#include "common/library/include/relax/solver.h"

// Ends the program with the library's message if a call has failed. A solve that ends early has
// still left its latest answer, and the caller decides what that is worth.
static inline void require_answer(const relax_solver *solver, relax_status status) {
    if (status != RELAX_OK && status != RELAX_NOT_CONVERGED && status != RELAX_CANCELLED)
        fail(status == RELAX_OUT_OF_MEMORY || status == RELAX_DEVICE_ERROR ? EXIT_SYSTEM
                                                                           : EXIT_USAGE,
             "%s", relax_message(solver));
}

typedef struct {
    Result result;
    const Settings *settings;
    double scale;
} LibraryProgress;

static inline int after_library_iteration(void *context, const relax_report *so_far) {
    LibraryProgress *progress = (LibraryProgress *)context;
    return !keep_going(&progress->result, progress->settings, 1,
                       progress->scale * so_far->residual);
}

// Solves until keep_going() says no. The stopping measure is `scale` times the library's relative
// residual. Under --iterations it goes on past an exact answer.
static inline Result solve_with_library(relax_solver *solver, const relax_load *load, double *u,
                                        const Settings *settings, double scale,
                                        relax_report *report) {
    LibraryProgress progress = {
        .result = {.verdict = RUNNING}, .settings = settings, .scale = scale};
    const relax_options options = {.residual_tolerance =
                                       fmax(ratio_or_zero(settings->tolerance, scale), DBL_MIN),
                                   .max_iterations = INT_MAX,
                                   .progress = after_library_iteration,
                                   .context = &progress};
    while (progress.result.verdict == RUNNING) {
        const relax_status status = relax_solve(solver, load, u, &options, report);
        require_answer(solver, status);
        if (status == RELAX_NOT_CONVERGED && settings->tolerance != NO_TOLERANCE)
            progress.result.verdict = STALLED;
        if (report->iterations == 0) // the load is zero, and so is the answer
            after_library_iteration(&progress, report);
    }
    return progress.result;
}
