// The pixels of a picture or an array that belong to a region, as a bit for each.
#pragma once

#include "common/harness/fields/field.h"
#include "common/heat/reader/description.h"

typedef struct {
    Size size;
    unsigned char *bits; // the caller frees them
} Mask;

// From the region's `mask`, and its `label` if it has one.
Mask mask_create(const Section *region);

static inline bool mask_has(Mask mask, size_t at) {
    return mask.bits[at / 8] >> at % 8 & 1;
}
