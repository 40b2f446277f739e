// The colours of pictures and terminal maps: dark for the lowest value, bright for the highest.
#pragma once

#include "common/fields/field.h"

typedef struct {
    unsigned char red, green, blue;
} Rgb;

typedef struct {
    double low, high;
} Range;

Range range_of(Field field);                   // ignores NaN
double range_share(Range range, double value); // from 0 to 1
Rgb palette(double share);
