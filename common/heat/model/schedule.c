#include "common/heat/model/schedule.h"

#include <math.h>

#include "common/harness/base/fail.h"
#include "common/heat/formula/formula.h"

enum { STEPS_IF_NOT_GIVEN = 50 };

static double duration_of(const Entry *entry) {
    const double seconds = constant_of(entry);
    blame(entry->path, entry->line);
    if (seconds < 1 / LARGEST_INPUT)
        fail(EXIT_USAGE, "%s is %g; it must be positive, and at least %g", entry->key, seconds,
             1 / LARGEST_INPUT);
    blame(NULL, 0);
    return seconds;
}

// The fewest equal steps that are no longer than asked, give or take how it was typed.
static double steps_in(double seconds, double step) {
    return fmax(1, ceil(seconds / step * (1 - 1e-9) - 1e-6));
}

double end_time_of(const Description *d) {
    return duration_of(&d->time.entries[KEY_END]);
}

Schedule schedule_for(const Description *d, double start, double step, size_t split) {
    if (!is_in_time(d))
        return (Schedule){0};
    const Entry *entries = d->time.entries;
    const double end = end_time_of(d);
    const double every = has(&d->time, KEY_EVERY) ? duration_of(&entries[KEY_EVERY]) : 0;
    double asked = end / STEPS_IF_NOT_GIVEN;
    if (every > 0) // so that the snapshots fall on steps
        asked = every / steps_in(every, asked);
    if (has(&d->time, KEY_STEP))
        asked = duration_of(&entries[KEY_STEP]);
    if (step > 0)
        asked = step;

    // A run that goes on from another has the same steps as that had.
    const double steps = steps_in(end - start, end / steps_in(end, asked)) * (double)split;
    blame(d->path, entries[KEY_STEP].line);
    if (steps > MOST_STEPS)
        fail(EXIT_USAGE,
             "this would take %.3g steps, and the limit is %g; an implicit step may be as long as "
             "the changes that matter",
             steps, (double)MOST_STEPS);
    blame(NULL, 0);
    return (Schedule){
        .start = start, .step = (end - start) / steps, .steps = (long)steps, .every = every};
}
