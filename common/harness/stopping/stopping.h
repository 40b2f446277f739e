// What a solver returns, and the test at the foot of its loop.
#pragma once

#include "common/harness/stopping/settings.h"

// The last is for steps in time.
typedef enum { RUNNING, CONVERGED, STALLED, DIVERGED, CAPPED, INTERRUPTED, AT_ITS_END } Verdict;

// A solver starts from a zeroed Result.
struct Result {
    Verdict verdict;
    long iterations;
    double measure; // the latest, or NOT_MEASURED
    double seconds;
    double first, best; // the first measure, and the last that was progress
    long best_at;
    double revised; // what start_again() was last told
};

// `wanted` iterations, or as many as the cap still allows.
long iterations_allowed(const Result *result, const Settings *settings, long wanted);

// Records that `done` more iterations ended with this measure, and says whether to go on.
bool keep_going(Result *result, const Settings *settings, long done, double measure);

// For a method whose measure is carried along by updates, and so drifts from that of its field.
// Records the field's own, once keep_going() has said no. If that misses the tolerance after all,
// says to start again from it, for as long as doing so helps.
bool start_again(Result *result, const Settings *settings, double measure);
