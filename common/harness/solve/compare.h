// The first check: a variant against its CPU reference, for a few iterations from a random field.
// A start from zero would not do, since most of the grid would stay zero whatever the kernel did.
#pragma once

#include "common/harness/solve/chapter.h"
#include "common/harness/stopping/history.h"

// What the reference made of a random field. Variants of one method can share it.
typedef struct {
    const Problem *problem;
    State start, end;
    long iterations;
    History history;
    double magnitude;                    // of the largest value
    double tolerance, measure_tolerance; // how far rounding can take a value, and a measure
} Expected;

// More than twice any batch or depth, and a remainder.
long comparison_iterations(const Variant *variant, const Settings *settings);

// Enough to reach every cell with every kernel: a batch or a depth, and one more.
long brief_iterations(const Variant *variant, const Settings *settings);

Expected expected_create(const Problem *problem, const Method *method, const Settings *settings,
                         long iterations);
void expected_free(Expected *expected);

// On a difference, prints on stderr where it first appears, with a map, and returns false.
bool matches_expected(const Variant *variant, const Settings *settings, const Expected *exact);

// Creates, compares and frees.
bool matches_reference(const Variant *variant, const Problem *problem, const Settings *settings,
                       long iterations);

// For the end of a run that went wrong.
void suggest_checker(int chapter);
