// For a mode that solves one problem on grids of doubling size.
#pragma once

#include "common/harness/run/run.h"

enum { MOST_GRIDS = 32 };

typedef struct {
    int count;
    Size sizes[MOST_GRIDS];
    void (*solve)(Run *run);                       // with both checks, as run_solve() does
    void (*record)(void *context, const Run *run); // is shown each run that has an answer
    void *context;
} Doubling;

// Refuses a largest grid that the variant or the memory cannot take, and then begins the report.
void doubling_begin(const Options *options, Size largest);

// Solves on each grid until one goes wrong, and returns the exit status.
int doubling_run(const Options *options, const Doubling *doubling);
