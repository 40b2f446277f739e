#include <math.h>

#include "common/harness/base/fail.h"
#include "common/heat/time/in_time.h"

static const double MOST_STEPS = 1e7;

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

static double start_given(const Arguments *arguments, double end) {
    const double start = argument_number(arguments, "--start-time", 0);
    if (start < 0 || start >= end)
        fail(EXIT_USAGE,
             "--start-time %g must be from 0 to before the end, %g; to go further, raise that",
             start, end);
    if (start > 0 && !argument_text(arguments, "--initial"))
        fail(EXIT_USAGE, "--start-time needs --initial, with the temperatures at that time");
    return start;
}

Schedule schedule_for(const Description *d, const Arguments *arguments, size_t split) {
    if (!is_in_time(d) &&
        (argument_text(arguments, "--step") || argument_text(arguments, "--start-time")))
        fail(EXIT_USAGE, "--step and --start-time need a file with a [time] section");
    if (!is_in_time(d))
        return (Schedule){0};
    const Entry *entries = d->time.entries;
    const double end = duration_of(&entries[KEY_END]), start = start_given(arguments, end);
    const double asked = argument_number(arguments, "--step", duration_of(&entries[KEY_STEP]));
    if (asked <= 0)
        fail(EXIT_USAGE, "--step is %g; it must be positive", asked);

    // A run that goes on from another has the same steps as that had.
    const double steps = steps_in(end - start, end / steps_in(end, asked)) * (double)split;
    blame(d->path, entries[KEY_STEP].line);
    if (steps > MOST_STEPS)
        fail(EXIT_USAGE,
             "this would take %.3g steps, and the limit is %g; an implicit step may be as long as "
             "the changes that matter",
             steps, MOST_STEPS);
    blame(NULL, 0);
    const double every = has(&d->time, KEY_EVERY) ? duration_of(&entries[KEY_EVERY]) : 0;
    return (Schedule){start, (end - start) / steps, (long)steps, every};
}
