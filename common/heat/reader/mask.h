// The pixels of a picture or an array that belong to a region, as a bit for each.
#pragma once

#include "common/heat/reader/description.h"
#include "common/heat/reader/raster.h"

// From the region's `mask`, and its `label` if it has one. It is stretched over the domain.
Raster mask_create(const Section *region, const Mesh *domain);
