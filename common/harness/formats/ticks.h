// Round numbers for an axis or a colour bar.
#pragma once

#include "common/harness/formats/palette.h"

enum { MOST_TICKS = 16 };

typedef struct {
    int count;
    double at[MOST_TICKS];
} Ticks;

// Up to `most`, a step of 1, 2 or 5 times a power of ten apart. None if the range is only rounding.
Ticks ticks_for(Range range, int most);
