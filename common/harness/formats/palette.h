// The colours of pictures and terminal maps: dark for the lowest value, bright for the highest.
#pragma once

#include <math.h>

#include "common/harness/fields/field.h"

typedef struct {
    unsigned char red, green, blue;
} Rgb;

typedef struct {
    double low, high;
} Range;

#define EMPTY_RANGE ((Range){INFINITY, -INFINITY})

static inline Range range_with(Range range, double value) {
    const Range wider = {value < range.low ? value : range.low,
                         value > range.high ? value : range.high};
    return wider;
}

Range range_of(Field field);                   // ignores NaN
double range_share(Range range, double value); // from 0 to 1
Rgb palette(double share);
