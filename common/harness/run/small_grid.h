// The reference is slow, and needs a whole grid. So the long comparison with it is made on a small
// grid, when the run's own is large or is shared out.
#pragma once

#include "common/harness/run/options.h"

bool needs_small_grid(const Options *options, const Problem *problem);

// On a difference, prints where it is and returns false.
bool matches_on_small_grid(const Options *options, const Variant *variant, const Problem *problem);

bool can_compare_own_grid(const Options *options, const Problem *problem);
