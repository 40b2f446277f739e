#include "common/harness/base/timer.h"

#include <stdlib.h>
#include <time.h>

double host_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double start;

__attribute__((constructor)) static void note_start(void) {
    start = host_seconds();
}

double seconds_since_start(void) {
    return host_seconds() - start;
}

static int compare(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median(double *samples, int count) {
    qsort(samples, (size_t)count, sizeof *samples, compare);
    return samples[count / 2];
}
