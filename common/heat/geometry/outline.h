#pragma once

#include "common/heat/formula/formula.h"

// How much smooth surface there is for each unit of a mask's staircase of pixels, near a point.
double smooth_share_of_outline(const Raster *mask, const Point *point);
