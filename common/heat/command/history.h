// --history in time: a row of CSV for each step, with the probes, the heat flows and the heat
// stored.
#pragma once

#include "common/heat/command/problem_file.h"

typedef struct {
    const char *path; // NULL if none is wanted
    char *earlier;  // the rows of a run that this one goes on from, or NULL. The caller frees them
    bool has_start; // among those
} TimeHistory;

// Refuses a file that the run should add to, if that has other columns.
TimeHistory history_open(const Run *run);

bool history_finish(const TimeHistory *history,
                    const Readings *rows); // prints the reason if it fails
