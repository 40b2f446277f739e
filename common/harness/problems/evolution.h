// What a problem needs in order to be followed through explicit steps in time. A solver takes the
// steps in batches, and hands over a few numbers for each.
#pragma once

#include "common/harness/problems/problem.h"
#include "common/harness/stopping/stopping.h"

enum { MOST_QUANTITIES = 4, MOST_IN_A_BATCH_OF_STEPS = 50 };

// The end of one step.
typedef struct {
    double time, quantities[MOST_QUANTITIES];
} Moment;

typedef struct Evolution {
    double end;                         // INFINITY to go on until nothing changes
    const char *names[MOST_QUANTITIES]; // of the quantities
    long every;                         // steps from one frame to the next, or 0
    // Says why a run has blown up or has never settled, and what to do. It may be NULL.
    const char *(*explain)(const Problem *problem, Verdict verdict);

    // This is set for the user's own run, and not for a check or a timing.
    void (*show)(void *context, long steps_done, const State *state);
    void *context;

    Moment *moments; // of the latest solve
    size_t count, room;
} Evolution;

#define END_FLAG {"--end", "TIME", "when to stop"}
#define EVERY_FLAG {"--every", "K", "write each --output as a frame of a film, every K steps"}

// Reads those two flags, and gives the problem its evolution.
Evolution *problem_evolve(Problem *problem, const Arguments *arguments, double usual_end);

// When a solver must stop. It is INFINITY if the settings ask for a count of steps.
double end_time(const Problem *problem, const Settings *settings);

// How many steps to take next, if they go on being about `step` long.
long steps_in_batch(const Result *result, const Problem *problem, const Settings *settings,
                    double step);

// Records a batch, whose last step had this measure, and says whether to go on.
bool keep_evolving(Result *result, const Problem *problem, const Settings *settings,
                   const Moment *moments, long count, double measure);

// Whether to call show_frame() with the state as it is now.
bool frame_is_due(const Result *result, const Problem *problem);
void show_frame(const Problem *problem, long steps_done, const State *state);

static inline double time_after_steps(const Evolution *evolution, size_t steps) {
    return steps > 0 ? evolution->moments[steps - 1].time : 0;
}
