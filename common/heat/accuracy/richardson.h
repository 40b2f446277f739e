// What a value on finer and finer meshes says of its limit, if its error is C h^order.
#pragma once

// The order and the limit as the last three values show them, for a reader to judge.
typedef struct {
    double order, limit;  // NaN if there is none
    const char *withheld; // why not
} Observed;

// Each mesh has half the spacing of the one before. A change below `noise` is no change.
Observed observe_order(const double *values, int count, double noise);

// The limit, C and the order are three unknowns. A fourth value shows how far the law holds.
enum { FITTED_LEVELS = 4 };

// The best guess at the limit, and how far off that may be.
typedef struct {
    double value, uncertainty;
} Estimate;

// The finest comes last.
Estimate extrapolate(const double values[FITTED_LEVELS], const double spacings[FITTED_LEVELS]);
