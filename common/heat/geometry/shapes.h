// A model's shapes on one mesh: what each cell is made of.
#pragma once

#include "common/heat/geometry/cut_cell.h"

typedef struct {
    Paint *paints; // of each cell, or of its owner
    CutCell *cuts; // in the order of their cells
    size_t cut_count;
    uint32_t *cut_numbers; // for each cell, its place among those from 1, or 0. NULL if none is cut

    // For each part: the area or volume in which it counts; the same, in the plane or the volume,
    // for its pieces that are thinner than the cells; and the volume in which it gives the source.
    double extents[HOLE + 1], thin_extents[HOLE + 1], heated_volumes[HOLE + 1];
    bool may_hide_more;
} Shapes;

Shapes shapes_create(const Model *model, const Mesh *mesh);
void shapes_free(Shapes *shapes);

static inline CutCell *cut_at(const Shapes *shapes, size_t cell) {
    const uint32_t number = shapes->cut_numbers ? shapes->cut_numbers[cell] : 0;
    return number ? &shapes->cuts[number - 1] : NULL;
}

// Of the material that the cell's unknown belongs to.
uint64_t owner_signature(const Shapes *shapes, const Model *model, const Mesh *mesh, size_t cell);

// What an axisymmetric plate's metre of depth must be multiplied by there.
static inline double ring_at(const Model *model, const Point *point) {
    return model->axisymmetric ? 2 * PI * point->at[X_AXIS] : 1;
}
