// A numerical method: its CPU reference, its defaults, and what is known about its measure.
// The methods themselves are in reference_cpu/.
#pragma once

#include "common/solve/solver.h"

// A property of a finished field.
typedef double Gauge(const Problem *problem, const Settings *settings, const State *state);

typedef struct {
    const char *name;
    const char *iteration_name; // "sweep", "cycle"
    Solver *reference;

    // --omega must be above 0 and below this, or equal to it if that is 1. Zero: no --omega.
    double omega_limit;
    // Sets the default omega, tolerance and cap; then, once the flags are in, the stall rule.
    void (*set_defaults)(const Problem *problem, Settings *settings);
    void (*set_stall_rule)(const Problem *problem, Settings *settings);

    const char *(*measure_name)(const Problem *problem);
    // The measure, as far as the final field alone can tell. It is at most `growth` times the
    // measure of the iteration that made that field.
    Gauge *remeasure;
    double growth;
    // The most that rounding alone can leave of the measure.
    Gauge *rounding_floor;
} Method;
