// A body that is followed in time.
#pragma once

#include "common/heat/body/body.h"

// schedule.c: from [time] and the flags, with each step cut into `split`. Any mistake ends the
// program.
Schedule schedule_for(const Description *description, const Arguments *arguments, size_t split);

// loads.c: gives the network its course, once that has been assembled.
void follow_time(Problem *problem, Body *body);

// energy.c, in joules. But for `stored`, each is since this run began.
typedef struct {
    double stored; // since the file's own initial temperature
    double came_in[MAX_PARTS], made;
    double imbalance;
    double turnover, rounding; // the size of its terms, and what their last digits come to
} Energy;

void note_start(const Problem *problem, State *state); // if that is not the file's own
double heat_stored(const Problem *problem, Field T);
double rate_of_storing(const Problem *problem, Field T); // in watts, at the end of the last step
Energy energy_of(const Problem *problem, Field T);

// jumps.c: warns of each formula that changes faster than the steps can follow.
void warn_of_jumps(const Problem *problem);
