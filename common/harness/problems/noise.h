#pragma once

#include <stdint.h>

#include "common/harness/fields/field.h"

// White noise, blurred by a bell curve whose standard deviation is `width` cells, and scaled to a
// variance of 1. Its opposite sides match.
Field blurred_noise(Size size, uint64_t seed, double width);
