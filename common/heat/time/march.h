// Following a body through time.
#pragma once

#include "common/heat/solve/solve.h"
#include "common/heat/time/plan.h"

// Is shown the body at its start, which is step 0, and at the end of steps of its schedule.
typedef struct {
    bool (*is_due)(void *context, long step);
    void (*look)(void *context, long step, const Body *body, Field T);
    void *context;
} Onlooker;

// march.c. Each counts steps as its iterations. The second shortens the plan's steps wherever their
// estimated error asks for it, and leaves those that it took in `taken`.
Result march(Body *body, Field T, const Plan *plan, const LinearSolver *solver, Onlooker onlooker);
Result march_with_control(Body *body, Field T, const Plan *plan, const LinearSolver *solver,
                          Onlooker onlooker, Plan *taken);

// stretch.c. Sets the network up for equal steps, as a Solver takes it.
void prepare_steps(Body *body, Stretch stretch, long steps_in_run);

// Takes them, and adds to the body's energy. The observer is shown the field before each. `error`
// is NULL, or gets an estimate of the error of the last step, in degrees.
Result take_steps(Body *body, Field T, Stretch stretch, long steps_in_run,
                  const LinearSolver *solver, StepObserver observer, double *error);
