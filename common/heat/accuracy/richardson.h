// What a result on several doubled grids says of its limit.
#pragma once

#include "common/harness/problems/problem.h"

enum { MOST_GRIDS = 12 };

typedef struct {
    int grids, count;
    bool counts_steps; // in place of iterations
    Size sizes[MOST_GRIDS];
    long iterations[MOST_GRIDS];
    const char *misfits[MOST_GRIDS]; // how each grid departs from the shape, or NULL
    char *names[MAX_VALUES];
    double values[MAX_VALUES][MOST_GRIDS];
} Study;

typedef struct {
    double order, limit;  // NaN if there is none
    const char *withheld; // why not
} Estimate;

// For result number v. The areas, the imbalances and the times get no estimate, and need no reason.
Estimate estimate(const Study *study, int v);
