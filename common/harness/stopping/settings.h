// How a solver is to work, and when it is to stop.
#pragma once

#include <stdbool.h>

typedef struct {
    unsigned x, y;
    unsigned z; // zero counts as 1
} Block;

typedef struct Result Result;

// Is told of each pass through a solver's loop, and returns false to end the solve.
typedef struct {
    bool (*notify)(void *context, const Result *result);
    void *context;
} Observer;

enum { MAX_KNOBS = 4 };

#define NO_TOLERANCE (-1.0) // run to the cap
#define NOT_MEASURED (-1.0)

typedef struct {
    double omega;
    Block block;
    long knobs[MAX_KNOBS]; // the values of the variant's own flags, in the order of its table

    bool start_given; // by the user, so that a method which makes its own start must not

    bool testing; // whether the solver must work out the stopping measure
    double tolerance;
    long max_iterations;
    // The fewest iterations without progress that count as a stall: one figure for a measure down
    // at `floor`, where rounding may well be the cause, and a longer one for a measure above it.
    long patience, long_patience;
    double floor;
    double resolution; // a measure below this is an accident of rounding, and proves nothing
    Observer observer;

    // What a variant and its reference must agree on. The method gives each its default, and a knob
    // with the flag named here sets it.
    long pre_sweeps, post_sweeps; // --pre and --post, of a multigrid cycle
    long coarsest_side;           // --coarsest

    // How many iterations show all that the method does, if the usual few would not.
    long telling_iterations;

    long steps; // in time, if the solver is not to go on to the end
} Settings;
