// The cells along one side of a grid, which need not be equally wide.
#pragma once

#include <stddef.h>

enum { X_AXIS, Y_AXIS, Z_AXIS, ALL_AXES };
enum { AXES = 2 }; // of a plane

typedef struct {
    size_t cells;
    double start, length;
    double *faces; // one more than the cells; NULL if those are all alike
} Axis;

static inline double axis_width(Axis axis, size_t cell) {
    return axis.faces ? axis.faces[cell + 1] - axis.faces[cell] : axis.length / (double)axis.cells;
}

// The coordinate of the point that is `index` cells from the start. The far end comes out exact.
static inline double axis_at(Axis axis, double index) {
    if (index >= (double)axis.cells)
        return axis.start + axis.length;
    if (!axis.faces)
        return axis.start + index * (axis.length / (double)axis.cells);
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
