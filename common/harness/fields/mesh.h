// Where the cells of a grid lie, in two dimensions or three.
#pragma once

#include <stddef.h>

#include "common/harness/fields/field.h"

enum { X_AXIS, Y_AXIS, Z_AXIS, AXES };

// The cells along one side, which need not be equally wide.
typedef struct {
    size_t cells;
    double start, length;
    double spacing; // their mean width
    double *faces;  // one more than the cells; NULL if those are all alike
} Axis;

// A plate is one cell, and one unit, deep. So the same loops and formulas serve it and a volume.
typedef struct {
    int dimensions;
    Axis axes[AXES];
} Mesh;

Axis axis_of_length(size_t cells, double start, double length);
Axis axis_of_spacing(size_t cells, double start, double spacing);
Mesh mesh_of(Axis x, Axis y, Axis z); // a plate, if z has no cells

static inline Size mesh_size(const Mesh *mesh) {
    const Size size = {mesh->axes[X_AXIS].cells, mesh->axes[Y_AXIS].cells,
                       mesh->dimensions == 3 ? mesh->axes[Z_AXIS].cells : 0};
    return size;
}

static inline double axis_width(Axis axis, size_t cell) {
    return axis.faces ? axis.faces[cell + 1] - axis.faces[cell] : axis.spacing;
}

// The coordinate of the point that is `index` cells from the start. The far end comes out exact.
static inline double axis_at(Axis axis, double index) {
    if (index >= (double)axis.cells)
        return axis.start + axis.length;
    if (!axis.faces)
        return axis.start + index * axis.spacing;
    const size_t cell = index > 0 ? (size_t)index : 0;
    return axis.faces[cell] + (index - (double)cell) * axis_width(axis, cell);
}

// How far along the axis that point is, from 0 to 1.
static inline double axis_share(Axis axis, double index) {
    return axis.faces ? (axis_at(axis, index) - axis.start) / axis.length
                      : index / (double)axis.cells;
}

// The inverse of axis_at(). Beyond either end, it goes on in cells as wide as the last.
double axis_index(Axis axis, double coordinate);

// The cell under the middle of one of so many equal pixels.
size_t axis_cell_under(Axis axis, size_t pixel, size_t pixels);
