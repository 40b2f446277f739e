// What a network needs in order to be followed in time:  capacity dT/dt = b(time) - A T.
//
// A step has two stages. Each is a steady problem, in which every cell has one more conductance,
// its inertia, to a known temperature, its aim. The network's d includes the inertia; its b does
// not.
#pragma once

#include <stdint.h>

#include "common/harness/problems/problem.h"
#include "common/harness/stopping/stopping.h"

// The first stage ends this far through the step. It is 1 - 1 / sqrt(2).
#define STAGE_SHARE 0.29289321881345248

// Looks at the field between steps. The first function spares a solver from fetching it in vain.
typedef struct {
    bool (*is_due)(void *context, long steps_done);
    void (*look)(void *context, long steps_done, const State *state);
    void *context;
} Watcher;

typedef struct Course {
    double start, step;
    long steps;
    Field inertia; // capacity / (STAGE_SHARE step)

    // Brings the network's b to a time. Only the cells in `varying` change. `seconds` is how much
    // of the run that time stands for, in a sum of the heat that has come in.
    void (*load)(const Problem *problem, double time, double seconds);
    uint32_t *varying;
    size_t varying_count;
    void (*pin)(const Problem *problem, Field T); // sets the fixed values to that time, or is NULL
    Watcher watcher;

    // What a solver leaves.
    long steps_done;
    Field aim;      // of the last stage
    Field exposure; // the sum of T over the stages, each times its seconds
    double
        unresolved; // the sum of the errors of any solves that rounding kept from their tolerance
} Course;

static inline double course_time(const Course *course, double steps) {
    return course->start + steps * course->step;
}

// Stage 1 looks a moment before its step ends, so that a change just then belongs to the next.
static inline double stage_time(const Course *course, long step, int stage) {
    return course_time(course, (double)step + (stage == 0 ? STAGE_SHARE : 1 - 1e-8));
}

static inline double stage_seconds(const Course *course, int stage) {
    return course->step * (stage == 0 ? 1 - STAGE_SHARE : STAGE_SHARE);
}

// How many steps the settings ask for.
long steps_to_take(const Course *course, const Settings *settings);

// The error allowed in each solve, as a share of the range of T. It is smaller if there are many.
double stage_tolerance(const Problem *problem, const Settings *settings);

// Counts a step, and says whether to take another.
bool keep_stepping(Result *result, const Problem *problem, const Settings *settings);

// Takes over the capacities, and adds the inertia to the problem's network.
Course *course_create(Problem *problem, Field capacity, double start, double step, long steps);
void course_free(Course *course); // NULL is allowed
