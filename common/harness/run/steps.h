// The steps of a run, named for whoever is waiting and for a profiler.
#pragma once

#include <stddef.h>

#include "common/harness/base/progress.h"
#include "common/harness/device/device.h"

static inline void begin_step(const char *name) {
    progress_step(name);
    device_mark_phase(name);
}

// Call it before printing.
static inline void end_step(void) {
    begin_step(NULL);
}
