// The times at which a run is reported: its start, and the end of each of its equal steps.
#pragma once

#include <stddef.h>

#include "common/heat/reader/description.h"

enum { MOST_STEPS = 10000000 };

// All zero for a steady problem.
typedef struct {
    double start, step;
    long steps;
    double every; // between snapshots, or 0
} Schedule;

double end_time_of(const Description *description);

// From [time], with `step` in place of the file's unless it is 0, and each step then cut into
// `split`. Any mistake ends the program.
Schedule schedule_for(const Description *description, double start, double step, size_t split);

static inline double schedule_time(const Schedule *schedule, long steps) {
    return schedule->start + (double)steps * schedule->step;
}
