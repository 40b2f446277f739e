// Watches a solve for the user: keeps its history, shows its progress, and stops it on a signal.
#pragma once

#include "common/harness/stopping/history.h"

typedef struct {
    bool keeps_history, shows_progress;
    History history;
    const char *measure_name;
    double next_update; // on the host's clock
} Monitor;

Monitor *monitor_create(bool keeps_history, const char *measure_name);
Observer monitor_observer(Monitor *monitor);
void monitor_free(Monitor *monitor);
