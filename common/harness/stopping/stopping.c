#include "common/harness/stopping/stopping.h"

#include <math.h>

// Progress is a fall of 1%, or for a fast method, of a tenth of what an iteration has been giving.
static bool is_progress(const Result *result) {
    return result->measure < 0.99 * result->best &&
           result->measure <
               result->best * pow(result->best / result->first, 0.1 / (double)result->best_at);
}

// Slow methods take longer over each further 1%, so the wait grows with the run.
static bool has_stalled(Result *result, const Settings *settings) {
    if (result->best_at == 0)
        result->first = result->measure;
    if (result->best_at == 0 || is_progress(result)) {
        result->best = result->measure;
        result->best_at = result->iterations;
    }
    const long waited = result->iterations - result->best_at;
    const long patience =
        result->measure <= settings->floor ? settings->patience : settings->long_patience;
    return waited >= patience && waited >= result->best_at / 8;
}

static Verdict judge(Result *result, const Settings *settings) {
    if (!isfinite(result->measure))
        return DIVERGED;
    if (settings->tolerance != NO_TOLERANCE && result->measure != NOT_MEASURED) {
        if (result->measure <= settings->tolerance)
            return settings->tolerance >= settings->resolution ? CONVERGED : STALLED;
        if (has_stalled(result, settings)) { // or it may be on its way to infinity, slowly
            if (result->measure <= 2 * result->best + settings->floor)
                return STALLED;
            if (result->measure > 1e6 * result->first)
                return DIVERGED;
        }
    }
    return result->iterations < settings->max_iterations ? RUNNING : CAPPED;
}

long iterations_allowed(const Result *result, const Settings *settings, long wanted) {
    const long left = settings->max_iterations - result->iterations;
    return wanted < left ? wanted : left;
}

bool keep_going(Result *result, const Settings *settings, long done, double measure) {
    result->iterations += done;
    result->measure = measure;
    result->verdict = judge(result, settings);

    const Observer observer = settings->observer;
    if (observer.notify && !observer.notify(observer.context, result) && result->verdict == RUNNING)
        result->verdict = INTERRUPTED;
    return result->verdict == RUNNING;
}

bool start_again(Result *result, const Settings *settings, double measure) {
    const bool gaining = result->revised == 0 || measure < result->revised / 2;
    result->measure = result->revised = measure;
    if (result->verdict != CONVERGED || measure <= settings->tolerance)
        return false;
    result->verdict = !gaining                                        ? STALLED
                      : result->iterations < settings->max_iterations ? RUNNING
                                                                      : CAPPED;
    return result->verdict == RUNNING;
}
