// Times a solver from inside its own loop, so that set-up and transfers stay out of the figure.
#pragma once

#include "common/harness/solve/solver.h"

typedef struct {
    double seconds_per_iteration; // the median lap; NaN if the solve ended early
    double device_bytes;          // what the solver had allocated while it ran
} Timing;

Timing time_solver(Solver *solve, const Problem *problem, Settings settings, const State *start);
