#include "common/harness/modes/laps.h"

#include <limits.h>
#include <math.h>

#include "common/harness/base/timer.h"
#include "common/harness/device/device.h"

enum { LAPS = 5 };
static const double SHORTEST_LAP = 0.02; // long enough to hide the wait at the end of each

// The lap doubles in length until it is long enough, which also warms the device up.
typedef struct {
    DeviceTimer timer;
    long lap_start, lap_length; // in iterations
    bool warm;
    int laps;
    double seconds_per_iteration[LAPS];
    size_t free_bytes;
} Stopwatch;

static bool notify(void *context, const Result *result) {
    Stopwatch *watch = context;
    const long done = result->iterations - watch->lap_start;
    if (watch->lap_start == 0) {
        watch->free_bytes = device_free_bytes();
        watch->lap_length = done;
    } else if (done < watch->lap_length) {
        return true;
    } else {
        const double seconds = device_timer_stop(watch->timer);
        if (watch->warm)
            watch->seconds_per_iteration[watch->laps++] = seconds / (double)done;
        else if (seconds >= SHORTEST_LAP)
            watch->warm = true;
        else
            watch->lap_length *= 2;
    }
    if (watch->laps == LAPS)
        return false;
    watch->lap_start = result->iterations;
    watch->timer = device_timer_start();
    return true;
}

Timing time_solver(Solver *solve, const Problem *problem, Settings settings, const State *start) {
    Stopwatch watch = {0};
    settings.testing = false;
    settings.tolerance = NO_TOLERANCE;
    settings.max_iterations = LONG_MAX;
    settings.observer = (Observer){notify, &watch};

    State state = state_copy(start);
    solve(problem, &settings, &state);
    const double device_bytes = (double)device_free_bytes() - (double)watch.free_bytes;
    const bool sound = watch.laps == LAPS && isfinite(state_largest_magnitude(&state));
    state_free(&state);
    return (Timing){sound ? median(watch.seconds_per_iteration, LAPS) : NAN, device_bytes};
}
