// Solving a body's equations as closely as is promised, with a chapter's linear solver.
#pragma once

#include "common/harness/solve/solver.h"
#include "common/heat/body/results.h"

typedef struct {
    Solver *solve; // is given a network, which is steady or has equal steps in time
    Settings settings;
    double step_tolerance; // in place of the settings' in each step, unless it is 0
    double most_cells;     // that it has the memory for
    bool accepts_stall;    // at the rounding floor, as it should unless a user chose the tolerance
} LinearSolver;

// What is promised of a solve: in each temperature, as a share of their range, and in each flow.
#define SOLVER_SHARE_OF_RANGE 1e-5
#define SOLVER_SHARE_OF_FLOW 1e-4

static inline bool has_ended_well(Result result, const LinearSolver *solver) {
    return result.verdict == CONVERGED || (result.verdict == STALLED && solver->accepts_stall);
}

// nonlinear.c. If the iteration for what depends on the temperature fails, the verdict is CAPPED
// and the body has a flaw that says why.
Result solve_steady(Body *body, Field T, const LinearSolver *solver);

// One stage of a step: what flows in at T, over `seconds`, is the heat that it takes to go there
// from `start`, less `carried`.
typedef struct {
    Field start, carried;
    double seconds;
} Stage;
Result solve_stage(Body *body, Field T, const Stage *stage, const LinearSolver *solver);

// refinement.c. The first goes on from a solve that has met its tolerance, until each result is as
// sure as is promised. In time, that is the last stage. The second solves A e = residual.
void refine_answer(Body *body, Field T, const LinearSolver *solver, Result *result);
Result solve_for_error(const Body *body, Field residual, Field error, const LinearSolver *solver,
                       Settings settings);

// residual.c. An answer is T plus the body's remainder. The caller frees its residual.
Field wide_residual(const Body *body, Field T);
void add_correction(Body *body, Field T, Field correction);

// solver_error.c
SolverError solver_error_of(const Body *body, Field residual);
// How many times too large the body's is, for the least sure result. Up to 1, all are as promised.
double shortfall_of(const Body *body, Field T);
const char *solver_doubt(const Body *body, Field T); // NULL if there is none
