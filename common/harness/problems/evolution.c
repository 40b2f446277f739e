#include "common/harness/problems/evolution.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "common/harness/base/fail.h"

Evolution *problem_evolve(Problem *problem, const Arguments *arguments, double usual_end) {
    Evolution *evolution = problem->evolution = allocate(1, sizeof *evolution);
    evolution->end = argument_number(arguments, "--end", usual_end);
    evolution->every = argument_integer(arguments, "--every", 1, INT_MAX, 0);
    if (evolution->end <= 0)
        fail(EXIT_USAGE, "--end %g is not after the start; give a time above 0", evolution->end);
    if (argument_text(arguments, "--end") && argument_text(arguments, "--iterations"))
        fail(EXIT_USAGE, "--end and --iterations contradict each other; leave one out");
    if (argument_text(arguments, "--tol") && evolution->end < INFINITY)
        fail(EXIT_USAGE, "--tol has no effect on a run that ends at time %g; leave it out",
             evolution->end);
    if (evolution->every && !argument_text(arguments, "--output"))
        fail(EXIT_USAGE, "--every has no effect without an --output");
    return evolution;
}

double end_time(const Problem *problem, const Settings *settings) {
    return settings->tolerance == NO_TOLERANCE ? INFINITY : problem->evolution->end;
}

long steps_in_batch(const Result *result, const Problem *problem, const Settings *settings,
                    double step) {
    const Evolution *evolution = problem->evolution;
    const double now = time_after_steps(evolution, (size_t)result->iterations);
    double steps = fmax(round((end_time(problem, settings) - now) / step), 1);
    if (evolution->every)
        steps = fmin(steps, (double)(evolution->every - result->iterations % evolution->every));
    return iterations_allowed(result, settings, (long)fmin(steps, MOST_IN_A_BATCH_OF_STEPS));
}

bool keep_evolving(Result *result, const Problem *problem, const Settings *settings,
                   const Moment *moments, long count, double measure) {
    Evolution *evolution = problem->evolution;
    evolution->count = (size_t)(result->iterations + count);
    if (evolution->count > evolution->room) {
        evolution->room = 2 * evolution->count;
        evolution->moments = reallocate(evolution->moments, evolution->room, sizeof *moments);
    }
    memcpy(&evolution->moments[result->iterations], moments, (size_t)count * sizeof *moments);

    const double end = end_time(problem, settings);
    Settings rule = *settings;
    rule.tolerance = end < INFINITY ? NO_TOLERANCE : rule.tolerance;
    keep_going(result, &rule, count, measure);
    if (result->verdict != DIVERGED && moments[count - 1].time >= end)
        result->verdict = AT_ITS_END;
    return result->verdict == RUNNING;
}

bool frame_is_due(const Result *result, const Problem *problem) {
    const Evolution *evolution = problem->evolution;
    return evolution->show && evolution->every && result->iterations % evolution->every == 0 &&
           result->verdict != DIVERGED;
}

void show_frame(const Problem *problem, long steps_done, const State *state) {
    problem->evolution->show(problem->evolution->context, steps_done, state);
}
