#include "common/harness/problems/course.h"

#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/problems/network.h"

long steps_to_take(const Course *course, const Settings *settings) {
    if (settings->tolerance == NO_TOLERANCE)
        return settings->max_iterations;
    return settings->steps ? settings->steps : course->steps;
}

// The errors of all the solves may add up, and the first stage's counts 2.4 times over.
double stage_tolerance(const Problem *problem, const Settings *settings) {
    const double FEW_STEPS = 250, FINEST = 1e-12, COARSEST = 0.1;
    const double asked =
        settings->tolerance == NO_TOLERANCE ? problem->norm.tolerance : settings->tolerance;
    const double shared =
        asked * FEW_STEPS / (double)steps_to_take(network_of(problem)->course, settings);
    return fmin(fmin(asked, COARSEST), fmax(shared, FINEST));
}

bool keep_stepping(Result *result, const Problem *problem, const Settings *settings) {
    Course *course = network_of(problem)->course;
    Settings counting = *settings;
    counting.tolerance = NO_TOLERANCE;
    counting.max_iterations = steps_to_take(course, settings);
    keep_going(result, &counting, 1, stage_tolerance(problem, settings));
    course->steps_done = result->iterations;
    if (result->verdict == CAPPED && settings->tolerance != NO_TOLERANCE)
        result->verdict = CONVERGED;
    return result->verdict == RUNNING;
}

Course *course_create(Problem *problem, Field capacity, double start, double step, long steps) {
    Network *net = problem->details;
    ON_ALL_CORES(field_count(capacity))
    for (size_t at = 0; at < field_count(capacity); at++) {
        capacity.values[at] /= (real)(STAGE_SHARE * step);
        net->d.values[at] += capacity.values[at];
    }
    net->course = allocate(1, sizeof(Course));
    *net->course = (Course){start,
                            step,
                            steps,
                            .inertia = capacity,
                            .aim = field_of_size(field_size(capacity)),
                            .exposure = field_of_size(field_size(capacity))};
    problem->iteration_name = "step";
    return net->course;
}

void course_free(Course *course) {
    if (!course)
        return;
    field_free(&course->inertia);
    field_free(&course->aim);
    field_free(&course->exposure);
    free(course->varying);
    free(course);
}
