// Heat conduction as a problem file describes it. A description and a linear solver go in, and out
// come the values with their uncertainties, or a message that says why not. Nothing here reads a
// flag.
//
//     Heat *heat = heat_create(description, &request);
//     Field T = heat_start(heat);
//     heat_solve(heat, T, &solver, &recording);    on the file's own grid
//     heat_estimate(heat, &solver, &recording);    on as many others as the accuracy needs
//
// A mistake in the file ends the program, with its line and its cause.
#pragma once

#include "common/heat/accuracy/study.h"

// All zero asks for the file as it is written.
typedef struct {
    Size cells;   // in place of the file's, before any lines are added
    Size size;    // with the lines, if each of those cells is to be split; or zeros
    size_t split; // and each step likewise, if this is over 1
    double start_time, step;
    long steps;       // to take, in place of as many as reach the end
    bool fixes_grid;  // so that the discretisation error is not estimated
    bool fixes_steps; // nor any step cut at a switch
} HeatRequest;

typedef enum { NOT_ESTIMATED_YET, OWN_GRID_STANDS, EXTRAPOLATED } Standing;

typedef struct {
    HeatRequest request;
    Model *model;
    bool estimates; // whether the request and the file leave it free to refine
    Solution own;   // on the file's own grid. Its body is there from the start
    Study study;

    // The answer so far.
    Standing standing;
    const Solution *shown; // whose field is the one to write
    const Readings *values, *history;
    const char *shortfall; // why it is no answer to rely on, or NULL
} Heat;

Size heat_size(const Description *description, const HeatRequest *request); // of its own grid
Heat *heat_create(const Description *description, const HeatRequest *request);
void heat_free(Heat *heat);

Field heat_start(const Heat *heat);
void heat_go_on_from(Heat *heat, Field T); // in time, in place of the file's initial temperatures

// Each returns how its last solve ended. T stays the caller's, and must outlast the answer.
Result heat_solve(Heat *heat, Field T, const LinearSolver *solver, const Recording *recording);
Result heat_estimate(Heat *heat, const LinearSolver *solver, const Recording *recording);
