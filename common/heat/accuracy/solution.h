// One run of a model on one mesh, and what was read from it.
#pragma once

#include "common/heat/time/march.h"

// What is wanted of a run in time, beyond its values at the end.
typedef struct {
    bool has_history;
    bool (*snapshot_is_due)(void *context, long step);                     // may be NULL
    void (*snapshot)(void *context, long step, const Body *body, Field T); // NULL to write none
    void *context;
} Recording;

typedef struct {
    Body *body;
    Field T;
    Result result;
    Readings *values;
    Readings *history; // a row for each step that is recorded or has a snapshot. NULL if steady
    char *failure;     // of the iteration for what depends on the temperature, or NULL
} Solution;

// From its body and its T. In time, the plan's steps are shortened as their error asks if there is
// a `taken` to leave them in.
void solution_solve(Solution *solution, const Plan *plan, Plan *taken, const LinearSolver *solver,
                    const Recording *recording);

void solution_free(Solution *solution); // all zero is allowed
