// A sample of `materials`, on the device and set up in the library.
#pragma once

#include <relax/solver.h>

#include "common/harness/solve/solver.h"

typedef struct {
    relax_solver *solver;
    double *k, *T; // on the device
    relax_report report;
} Sample;

Sample sample_create(const Problem *problem, Field start);
void sample_free(Sample *sample);

// Sets up, and iterates from the sample's T until keep_going() says no. Both are timed.
Result sample_solve(Sample *sample, const Problem *problem, const Settings *settings);

// Ends the program with the library's message, unless the status is RELAX_OK.
void require_ok(const Sample *sample, relax_status status);

void sample_download(const Sample *sample, Field T);
