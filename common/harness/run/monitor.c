#include "common/harness/run/monitor.h"

#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/harness/base/progress.h"
#include "common/harness/base/timer.h"
#include "common/harness/run/signals.h"

static const double SECONDS_BETWEEN_UPDATES = 0.1;

static void show_progress(Monitor *monitor, const Result *result) {
    const double now = host_seconds();
    if (now < monitor->next_update)
        return;
    monitor->next_update = now + SECONDS_BETWEEN_UPDATES;
    progress_detail(result->measure == NOT_MEASURED
                        ? formatted("iteration %ld", result->iterations)
                        : formatted("iteration %ld, %s %.3g", result->iterations,
                                    monitor->measure_name, result->measure));
}

static bool notify(void *context, const Result *result) {
    Monitor *monitor = context;
    if (monitor->keeps_history)
        history_record(&monitor->history, result);
    if (monitor->shows_progress)
        show_progress(monitor, result);
    return !caught_signal();
}

Monitor *monitor_create(bool keeps_history, const char *measure_name) {
    Monitor *monitor = allocate(1, sizeof *monitor);
    monitor->keeps_history = keeps_history;
    monitor->shows_progress = progress_is_wanted();
    monitor->measure_name = measure_name;
    return monitor;
}

Observer monitor_observer(Monitor *monitor) {
    return (Observer){notify, monitor};
}

void monitor_free(Monitor *monitor) {
    history_free(&monitor->history);
    free(monitor);
}
