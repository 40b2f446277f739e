// A value for each cell of a mesh of its own: an array of numbers, or a mask of bits.
#pragma once

#include <stdbool.h>

#include "common/harness/fields/mesh.h"
#include "common/harness/formats/palette.h"

typedef struct {
    Mesh mesh;           // its faces, if it has any, belong to someone else
    real *values;        // NULL for a mask
    unsigned char *bits; // NULL for an array
} Raster;

// Equal cells that fill the domain. A flat picture runs through the whole depth.
Mesh mesh_over(const Mesh *domain, Size size);

void raster_free(Raster *raster);

static inline size_t raster_index(const Raster *raster, const size_t cell[AXES]) {
    const Axis *axes = raster->mesh.axes;
    return (cell[Z_AXIS] * axes[Y_AXIS].cells + cell[Y_AXIS]) * axes[X_AXIS].cells + cell[X_AXIS];
}

static inline double raster_value(const Raster *raster, size_t index) {
    return raster->values ? raster->values[index]
                          : (double)(raster->bits[index / 8] >> index % 8 & 1);
}

// On the face between two cells it is the later, and beyond the mesh the nearest.
double raster_at(const Raster *raster, const double place[AXES]);
Range raster_range(const Raster *raster, const Range box[AXES]);
double raster_mean(const Raster *raster, const Range box[AXES]);

// Whether any value changes at this face along an axis, which is counted from 1.
bool raster_changes_at(const Raster *raster, int axis, size_t face);

// Gives it the cells of another mesh, each with the value at its centre.
void raster_resample(Raster *raster, const Mesh *mesh);
