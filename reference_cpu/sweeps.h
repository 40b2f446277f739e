// What the methods that sweep one grid have in common.
#pragma once

#include "common/harness/solve/method.h"

static inline double neighbours_mean(Field T, size_t j, size_t i) {
    return ((double)AT(T, j, i - 1) + AT(T, j, i + 1) + AT(T, j - 1, i) + AT(T, j + 1, i)) / 4;
}

void sweep_defaults(const Problem *problem, Settings *settings);
void sweep_stall_rule(const Problem *problem, Settings *settings);
double sweep_floor_for(double magnitude, const Settings *settings);
Gauge sweep_rounding_floor;
double sweep_roundings(const Problem *problem, const Settings *settings, long iterations);

// The measure of one more iteration of a reference, on a copy of the state.
double next_measure(Solver *reference, const Problem *problem, Settings settings,
                    const State *state);
