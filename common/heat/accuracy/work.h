// A study in progress, for the files of this folder. A level is one of the fitted meshes.
#pragma once

#include "common/heat/accuracy/estimates.h"
#include "common/heat/accuracy/study.h"
#include "common/heat/geometry/fitted.h"

typedef struct {
    Readings *values, *history;
} Record;

typedef struct {
    Study *study;
    const Model *model;
    Solution *own;
    LinearSolver solver;
    Recording recording; // which writes nothing
    FittedMeshes meshes;
    Plan plan;

    int level, count;
    bool has_cut_cells;
    bool solves_closely; // in each step, as the finest level must, whose balance is reported
    Record records[FITTED_LEVELS]; // of the latest levels, the finest last
    Record usual_steps, half_steps;
    int level_of_steps; // on which those two were run
    Range visited;      // as the run that chose the steps saw it, which looked after every one
    double most_moved;

    double thin_before[HOLE + 1];
    int resolved_levels; // in a row
    const Part *unresolved;
    double solver_share;
} Work;

// levels.c
void record_free(Record *record);
Record copy_of(Record record);
Record take_record(Solution *solution);
double cells_on(const Work *work, int level);
double own_work(const Work *work);
bool is_affordable(const Work *work, int level, long steps);
void drop_finest(Study *study);

// Leaves the solution in the study. Returns false if its body has a flaw, or its solve went wrong.
bool solve_level(Work *work, int level, const Plan *plan, Plan *taken);

bool has_stopped(const Work *work);
void forget_levels(Work *work);

// A flaw that a mesh which resolves everything still has is the file's own.
void add_level(Work *work);

Evidence evidence_of(const Work *work, bool of_history);

// steps.c

// The steps are chosen on a coarse mesh, where that is cheap, and then serve for all the meshes.
void choose_steps(Work *work);

// The steps were tried on a mesh that is now far behind, so they are tried again on one of half
// the fineness. Returns false if they had to be shortened, in which case the last levels must be
// run again.
bool confirm_steps(Work *work);
