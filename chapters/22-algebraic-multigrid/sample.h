// A sample of `materials`, on the device and set up in the library.
#pragma once

#include "common/harness/solve/solver.h"
#include "common/heat/library.h"

typedef struct {
    relax_solver *solver;
    double *k, *T; // on the device
    relax_report report;
} Sample;

Sample sample_create(const Problem *problem, Field start);
void sample_free(Sample *sample);

// Sets up, and iterates from the sample's T until keep_going() says no. Both are timed.
Result sample_solve(Sample *sample, const Problem *problem, const Settings *settings);

void sample_download(const Sample *sample, Field T);
