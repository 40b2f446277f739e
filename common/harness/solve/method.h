// A numerical method: its CPU reference, its defaults, and what is known about its measure.
// The methods themselves are in reference_cpu/.
#pragma once

#include "common/harness/solve/solver.h"

// A property of a finished field.
typedef double Gauge(const Problem *problem, const Settings *settings, const State *state);

// For a method that cannot take every size.
typedef struct {
    const char *(*refusal)(Size size); // NULL if the size works
    size_t (*nearest_side)(size_t side);
} SizeRule;

typedef struct {
    const char *name;
    const char *iteration_name; // "sweep", "cycle"
    Solver *reference;

    // --omega must be above 0 and below this, or equal to it if that is 1. Zero: no --omega.
    double omega_limit;
    // Sets the default omega, tolerance and cap; then, once the flags are in, the stall rule.
    // The second exits with EXIT_USAGE if the flags leave the method no way to converge.
    void (*set_defaults)(const Problem *problem, Settings *settings);
    void (*complete_settings)(const Problem *problem, Settings *settings);

    const char *(*measure_name)(const Problem *problem);
    // The measure, as far as the final field alone can tell. It is at most `growth` times the
    // measure of the iteration that made that field.
    Gauge *remeasure;
    double growth;
    // The most that rounding alone can leave of the measure.
    Gauge *rounding_floor;
    // How many times epsilon, relative to the largest value, a value can be off after so many
    // iterations.
    double (*roundings)(const Problem *problem, const Settings *settings, long iterations);
    bool converges_fast; // so that a few iterations would wipe out the trace of a mistake

    const SizeRule *sizes; // NULL if any size will do
    const Size *shapes;    // for --check-shapes, ending with zeros, if the usual ones do not suit
    size_t bench_side;     // on a GPU, if the usual grid is too large for its reference

    // The reference eliminates, so only the two answers can be compared, and only on a small grid.
    bool has_direct_reference;
} Method;

// The square of about this side that the method can take.
static inline Size square_near(const Method *method, size_t side) {
    const size_t fitted = method->sizes ? method->sizes->nearest_side(side) : side;
    const Size size = {fitted, fitted, 0};
    return size;
}
