// What a network needs in order to be followed through equal steps of  C dT/dt = b(time) - A T.
//
// The method is SDIRK2. A step has two stages, and each solves  (S + A) T = b + S P,  where
// S = C / (gamma dt) is the storage term and P is the predictor: where T would be if nothing flowed
// during the stage. The network's d includes S. Its b does not include S P.
#pragma once

#include <float.h>
#include <math.h>
#include <stdint.h>

#include "common/harness/problems/problem.h"
#include "common/harness/stopping/stopping.h"

// The first stage ends this far through the step. It is 1 - 1 / sqrt(2).
#define SDIRK_GAMMA 0.29289321881345248

// Is shown the field between steps. The first function spares a solver from fetching it in vain.
typedef struct {
    bool (*is_due)(void *context, long steps_done);
    void (*look)(void *context, long steps_done, Field T);
    void *context;
} StepObserver;

// Brings the network's b to a time. `weight` is the seconds that that time stands for, in a sum of
// the heat that has come in.
typedef struct {
    void (*load)(void *context, double time, double weight);
    void *context;
    uint32_t *cells; // the only ones whose b changes
    size_t count;
} VaryingLoad;

typedef struct TimeSteps {
    double start, step;
    long count;
    long count_in_run; // more than `count`, if these steps are only a part of it
    Field storage;
    VaryingLoad varying;
    StepObserver observer;

    // What a solver leaves.
    long done;
    Field predictor;     // of the last stage
    Field time_integral; // the sum of T over the stages, each times its weight
    double unresolved;   // the errors of the solves that rounding kept from their tolerance, summed
} TimeSteps;

static inline double time_after(const TimeSteps *stepping, double steps) {
    return stepping->start + steps * stepping->step;
}

// The second stage looks a moment before its step ends, so that a switch just then belongs to the
// next step.
static inline double stage_time(const TimeSteps *stepping, long step, int stage) {
    const double end = time_after(stepping, (double)step + 1);
    return stage == 0 ? time_after(stepping, (double)step + SDIRK_GAMMA)
                      : end - fmax(1e-8 * stepping->step, 16 * DBL_EPSILON * end);
}

static inline double stage_weight(const TimeSteps *stepping, int stage) {
    return stepping->step * (stage == 0 ? 1 - SDIRK_GAMMA : SDIRK_GAMMA);
}

// How many steps the settings ask for.
long steps_to_take(const TimeSteps *stepping, const Settings *settings);

// The error allowed in each solve, as a share of the range of T. It is smaller if there are many.
double stage_tolerance(const Problem *problem, const Settings *settings);

// Counts a step, and says whether to take another.
bool keep_stepping(Result *result, const Problem *problem, const Settings *settings);

TimeSteps *time_steps_create(Size size);   // with its fields at zero, and no steps yet
void time_steps_free(TimeSteps *stepping); // NULL is allowed
