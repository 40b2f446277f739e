#include "common/harness/problems/time_steps.h"

#include <math.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/harness/problems/network.h"

long steps_to_take(const TimeSteps *stepping, const Settings *settings) {
    if (settings->tolerance == NO_TOLERANCE)
        return settings->max_iterations;
    return settings->steps ? settings->steps : stepping->count;
}

// The errors of all the solves may add up, and the first stage's counts 2.4 times over.
double stage_tolerance(const Problem *problem, const Settings *settings) {
    const double FEW_STEPS = 250, FINEST = 1e-12, COARSEST = 0.1;
    const double asked =
        settings->tolerance == NO_TOLERANCE ? problem->norm.tolerance : settings->tolerance;
    const TimeSteps *stepping = network_of(problem)->stepping;
    const double steps =
        fmax((double)steps_to_take(stepping, settings), (double)stepping->count_in_run);
    const double shared = asked * FEW_STEPS / steps;
    return fmin(fmin(asked, COARSEST), fmax(shared, FINEST));
}

bool keep_stepping(Result *result, const Problem *problem, const Settings *settings) {
    TimeSteps *stepping = network_of(problem)->stepping;
    Settings counting = *settings;
    counting.tolerance = NO_TOLERANCE;
    counting.max_iterations = steps_to_take(stepping, settings);
    keep_going(result, &counting, 1, stage_tolerance(problem, settings));
    stepping->done = result->iterations;
    if (result->verdict == CAPPED && settings->tolerance != NO_TOLERANCE)
        result->verdict = CONVERGED;
    return result->verdict == RUNNING;
}

TimeSteps *time_steps_create(Size size) {
    TimeSteps *stepping = allocate(1, sizeof *stepping);
    stepping->storage = field_of_size(size);
    stepping->predictor = field_of_size(size);
    stepping->time_integral = field_of_size(size);
    return stepping;
}

void time_steps_free(TimeSteps *stepping) {
    if (!stepping)
        return;
    field_free(&stepping->storage);
    field_free(&stepping->predictor);
    field_free(&stepping->time_integral);
    free(stepping->varying.cells);
    free(stepping);
}
