// The steps of one solve, which a chapter's main() takes in order.
#pragma once

#include "common/harness/run/monitor.h"
#include "common/harness/run/options.h"
#include "common/harness/run/signals.h"

typedef enum { CHECK_SKIPPED, CHECK_PASSED, CHECK_FAILED } CheckOutcome;

// How far the run's own grid was compared with the reference.
typedef enum { ON_SMALL_GRID_ONLY, BRIEFLY, IN_FULL } CheckExtent;

typedef struct {
    const Options *options;
    const char *device;
    Problem problem;
    Settings settings;
    State state;
    Monitor *monitor;

    Result result;
    CheckOutcome check;
    bool converged; // the rule was met, or the default tolerance lies under the rounding floor
    double floor;   // of the measure, if the solve stalled
    double error;   // negative if unknown
    const char *shortfall; // what a sound answer still lacks, which makes the run fail; or NULL
    CheckExtent extent;
    double fixed_digest; // of the start, if its grid has not been compared
} Run;

Size choose_size(const Options *options);

// Refuses what cannot work, tries the output paths, opens the device and builds the start.
Run run_prepare(const Options *options);

// Compares the variant with its CPU reference. There is no point in solving if this is false.
bool check_kernels(Run *run);

// Confirms on the CPU that the final field meets the stopping rule, and finds its true error.
void check_answer(Run *run);

// Those two with the solve between them, as a chapter's main() spells out.
void run_solve(Run *run);

// run_solve() and then run_finish(), for a problem that evolves. It writes the frames as it goes.
int run_evolve(Run *run);

// Writes the files, prints the report, and closes the run.
int run_finish(Run *run);

// Says on stderr what went wrong, if anything did, frees everything and returns the exit status.
int run_close(Run *run);
