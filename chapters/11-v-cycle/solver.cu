#include "hierarchy.cuh"

// Improves u on level l.
static void cycle(const Hierarchy *h, int l, real omega) {
    const Level level = h->levels[l];
    if (level.n == 3) { // one unknown, which one plain sweep solves
        smooth(h, level, 1, 1);
        return;
    }
    const Level coarse = h->levels[l + 1];
    smooth(h, level, 1, omega);
    restrict_residual(h, level, coarse);
    cycle(h, l + 1, omega);
    correct(h, level, coarse);
    smooth(h, level, 1, omega);
}

extern "C" Result solve_v_cycle(const Problem *problem, const Settings *settings, State *state) {
    const Hierarchy h = hierarchy_create(problem, settings, state->u, 3);
    Result result = {};
    const DeviceTimer timer = device_timer_start();
    do
        cycle(&h, 0, settings->omega);
    while (keep_going(&result, settings, 1, measure_residual(&h, problem)));
    result.seconds = device_timer_stop(timer);
    download_and_free(state->u, &h);
    return result;
}

extern "C" Result solve_smoother_only(const Problem *problem, const Settings *settings,
                                      State *state) {
    const Hierarchy h = hierarchy_create(problem, settings, state->u, (int)problem->nx);
    Result result = {};
    const DeviceTimer timer = device_timer_start();
    do
        smooth(&h, h.levels[0], 1, settings->omega);
    while (keep_going(&result, settings, 1, measure_residual(&h, problem)));
    result.seconds = device_timer_stop(timer);
    download_and_free(state->u, &h);
    return result;
}
