// The stopping measure at each test of a solve.
#pragma once

#include <stddef.h>

#include "common/harness/stopping/stopping.h"

typedef struct {
    long iteration;
    double measure;
} Reading;

// Starts zeroed.
typedef struct {
    size_t count, capacity;
    Reading *readings;
} History;

void history_record(History *history, const Result *result);
Observer history_observer(History *history);
void history_free(History *history);
