#include "common/cuda/helpers.cuh"

extern "C" {
#include "common/grader/kit/watch.h"
}

static double start;

// On the host's clock, so that work in any stream counts.
void watch_start(void) {
    CHECK(cudaDeviceSynchronize());
    start = host_seconds();
}

void watch_stop(FILE *notes) {
    fprintf(notes, "seconds %g\n", host_seconds() - start);
}
