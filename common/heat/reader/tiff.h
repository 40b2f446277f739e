#pragma once

#include <stdbool.h>

#include "common/harness/formats/pixels.h"

// As scan_png() does. The pages of a stack are the planes of a volume, and its rows run through
// them.
void scan_tiff(const char *path, size_t most, bool may_be_stack, PixelSink sink);
