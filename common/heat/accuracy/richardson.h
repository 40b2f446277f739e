// What a value on meshes of halving spacing says of its limit. If the error is C h^order, each
// change is 2^order times the next, and those still to come add up as a geometric series.
#pragma once

// The order and the limit as the last three values show them, for a reader to judge.
typedef struct {
    double order, limit;  // NaN if there is none
    const char *withheld; // why not
} Observed;

// A change below `noise` is no change.
Observed observe_order(const double *values, int count, double noise);

// The best guess at the limit from three values or more, and how far off that may be.
typedef struct {
    double value, uncertainty;
} Estimate;

Estimate extrapolate(const double *values, int count);
