// --history in time: a row of CSV for each step, with the probes, the heat flows and the heat
// stored.
#pragma once

#include <stdio.h>

#include "common/harness/problems/problem.h"

typedef struct {
    const char *path;
    FILE *rows; // in memory, until the file is written
    char *text;
    size_t length;
    bool has_start; // from an earlier run
} Readings;

// A run that goes on from another keeps the rows that the file has up to its start.
void readings_open(Readings *readings, const char *path, const Problem *problem, Field T);
void readings_add(Readings *readings, double time, const Problem *problem, Field T);
bool readings_write(Readings *readings); // prints the reason if it fails
void readings_free(Readings *readings);  // all zero is allowed
