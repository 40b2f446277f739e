// What the methods share whose solver is the library, and whose reference eliminates.
#pragma once

#include "common/harness/solve/method.h"

// An answer is to be right to eight digits.
static inline double eight_digits(const Problem *problem, const Settings *settings,
                                  long iterations) {
    (void)problem, (void)settings, (void)iterations;
    return 1e-8 / REAL_EPSILON;
}

// The library finds a stall for itself.
static inline void never_stall(const Problem *problem, Settings *settings) {
    (void)problem;
    settings->patience = settings->long_patience = settings->max_iterations;
}

static inline const char *name_of_norm(const Problem *problem) {
    return problem->norm.name;
}

#define CHECKED_BY_ELIMINATION                                                                     \
    .iteration_name = "iteration", .complete_settings = never_stall, .measure_name = name_of_norm, \
    .growth = 1, .roundings = eight_digits, .converges_fast = true, .has_direct_reference = true
