// Whether a variant can take a grid, asked before any work is done.
#pragma once

#include "common/harness/run/options.h"

// Exits with EXIT_USAGE and the reason if the chosen variant cannot take this size and block.
void require_shape(const Options *options, Size size);

// Why the grid does not fit in the device's or the host's memory, or NULL. The device must be open.
const char *memory_refusal(const Options *options, const Variant *variant, Size size);

// The most cells that the chosen variant has the memory for, to within a tenth.
double most_cells_that_fit(const Options *options);

// Exits with EXIT_SYSTEM and that reason if the chosen variant has one.
void require_memory_for(const Options *options, Size size);
