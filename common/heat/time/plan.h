// The steps of a run. Each switch in a formula, and each time that is reported, ends one.
#pragma once

#include "common/heat/model/model.h"

typedef struct {
    double start, step;
    long count;
} Stretch; // of equal steps

// All zero is an empty one.
typedef struct {
    Stretch *stretches;
    size_t count;
    long steps; // in all
} Plan;

typedef enum {
    EVEN_STEPS,      // the schedule's own
    END_ON_SWITCHES, // those, cut wherever a formula jumps
    FOLLOW_BENDS,    // and cut again until no formula changes much within one
} Stepping;

// A model with more switches than MOST_STEPS ends the program.
Plan plan_create(const Model *model, Stepping stepping);
Plan plan_halved(const Plan *plan);
void plan_add(Plan *plan, double start, double end);
void plan_free(Plan *plan);

// The least time from a switch, or from the start, to the next time at which values are read: the
// end of the run, or of each step of the schedule. A formula that swings counts as switching.
double briefest_wait(const Model *model, bool reads_each_step);

// Which step of the schedule ends at this time, or -1 if none does. The start is number 0.
long schedule_step_at(const Schedule *schedule, double time);
