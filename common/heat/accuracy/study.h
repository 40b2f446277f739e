// Finding the discretisation error: the same model on finer and finer fitted meshes, until each
// value's limit is known to within the accuracy.
#pragma once

#include "common/heat/accuracy/solution.h"

// The budget of one mesh. It grows to twice the file's own cells, and four times its work.
enum { BUDGET_OF_CELLS = 5000000, BUDGET_OF_CELL_STEPS = 100000000 };
enum { BUDGET_OF_CELL_ITERATIONS = 2000000000 }; // if steady, going by the mesh before

typedef struct {
    Result result; // of the last solve, with the seconds of them all
    Solution finest;
    Mesh finest_mesh;
    long finest_steps;

    Readings *values, *history; // the estimate. NULL if it did not get so far
    bool own_stands;            // in which case its readings have been given their uncertainties
    char *shortfall;            // why the accuracy was not reached, or NULL
} Study;

// `own` is the solution on the file's own grid, or NULL. If that does not stand, any snapshots are
// written again from the finest mesh.
void study_run(Study *study, const Model *model, Solution *own, const LinearSolver *solver,
               const Recording *recording);
void study_free(Study *study); // all zero is allowed
