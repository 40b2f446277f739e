// Finding one's way among the cells of a mesh.
#pragma once

#include <float.h>

#include "common/heat/formula/formula.h"

enum { SIDES = 2 * AXES }; // of a cell, from LEFT to BACK

typedef struct {
    size_t at; // in a field
    size_t index[AXES];
} Cell;

static inline size_t rows_in(const Mesh *mesh) {
    return mesh->axes[Y_AXIS].cells * mesh->axes[Z_AXIS].cells;
}

static inline size_t cells_in_mesh(const Mesh *mesh) {
    return mesh->axes[X_AXIS].cells * rows_in(mesh);
}

static inline size_t stride_along(const Mesh *mesh, int axis) {
    const size_t nx = mesh->axes[X_AXIS].cells;
    return axis == X_AXIS ? 1 : axis == Y_AXIS ? nx : nx * mesh->axes[Y_AXIS].cells;
}

static inline Cell cell_at(const Mesh *mesh, size_t at) {
    const size_t nx = mesh->axes[X_AXIS].cells, ny = mesh->axes[Y_AXIS].cells, row = at / nx;
    return (Cell){at, {at % nx, row % ny, row / ny}};
}

// Rows run through all the planes.
#define FOR_EACH_CELL(cell, mesh, first_row, end_row)                                              \
    for (size_t row = (first_row); row < (end_row); row++)                                         \
        for (Cell(cell) = cell_at(mesh, row * (mesh)->axes[X_AXIS].cells);                         \
             (cell).index[X_AXIS] < (mesh)->axes[X_AXIS].cells;                                    \
             (cell).index[X_AXIS]++, (cell).at++)

// Beyond a low edge the index wraps round to a huge number.
static inline Cell cell_beyond(const Mesh *mesh, Cell cell, int side) {
    const size_t step = side % 2 ? 1 : (size_t)-1;
    cell.index[side / 2] += step;
    cell.at += step * stride_along(mesh, side / 2);
    return cell;
}

static inline bool is_on_edge(const Mesh *mesh, Cell cell, int side) {
    return cell.index[side / 2] == (side % 2 ? mesh->axes[side / 2].cells - 1 : 0);
}

static inline double width_along(const Mesh *mesh, Cell cell, int axis) {
    return axis_width(mesh->axes[axis], cell.index[axis]);
}

// Its area in a plate, or else its volume.
static inline double cell_extent(const Mesh *mesh, Cell cell) {
    return width_along(mesh, cell, X_AXIS) * width_along(mesh, cell, Y_AXIS) *
           width_along(mesh, cell, Z_AXIS);
}

static inline Point centre_of(const Mesh *mesh, Cell cell) {
    Point centre = {{0}};
    for (int axis = 0; axis < AXES; axis++)
        centre.at[axis] = axis_at(mesh->axes[axis], (double)cell.index[axis] + 0.5);
    return centre;
}

static inline double face_coordinate(const Mesh *mesh, Cell cell, int side) {
    const int axis = side / 2;
    return axis_at(mesh->axes[axis], (double)cell.index[axis] + side % 2);
}

// From one cell to another, in the time and at the temperature of `whole`. It stops just short of
// their outer faces, so that an interface which is typed as on a face counts as on it.
static inline Box box_between(const Mesh *mesh, Cell first, Cell last, const Box *whole) {
    const double MARGIN = 1e-7; // of a cell
    Box box = *whole;
    for (int axis = 0; axis < mesh->dimensions; axis++) {
        const double low = face_coordinate(mesh, first, 2 * axis),
                     high = face_coordinate(mesh, last, 2 * axis + 1);
        box.of[axis].low =
            low + fmax(MARGIN * width_along(mesh, first, axis), 8 * DBL_EPSILON * fabs(low));
        box.of[axis].high =
            high - fmax(MARGIN * width_along(mesh, last, axis), 8 * DBL_EPSILON * fabs(high));
    }
    return box;
}

// The cells that are within so many of one along every axis, itself included. Returns how many.
enum { FURTHEST_AROUND = 3, MOST_AROUND = 7 * 7 * 7 };
static inline int cells_around(const Mesh *mesh, Cell cell, size_t reach,
                               size_t around[MOST_AROUND]) {
    int count = 1;
    around[0] = cell.at;
    for (int axis = 0; axis < mesh->dimensions; axis++) {
        const int before = count;
        for (size_t steps = 1; steps <= reach; steps++)
            for (int n = 0; n < before; n++) {
                if (cell.index[axis] >= steps)
                    around[count++] = around[n] - steps * stride_along(mesh, axis);
                if (cell.index[axis] + steps < mesh->axes[axis].cells)
                    around[count++] = around[n] + steps * stride_along(mesh, axis);
            }
    }
    return count;
}
