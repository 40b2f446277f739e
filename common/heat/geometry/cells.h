// Finding one's way among the cells of a plate or a volume. A plate is one cell deep.
#pragma once

#include "common/harness/problems/problem.h"
#include "common/heat/reader/property.h"

typedef struct {
    size_t at; // in a field
    size_t index[ALL_AXES];
} Cell;

static inline size_t cells_along(const Problem *problem, int axis) {
    return axis == X_AXIS   ? problem->nx
           : axis == Y_AXIS ? problem->ny
           : problem->nz    ? problem->nz
                            : 1;
}

static inline size_t stride_along(const Problem *problem, int axis) {
    return axis == X_AXIS ? 1 : axis == Y_AXIS ? problem->nx : problem->nx * problem->ny;
}

static inline int axes_of(const Problem *problem) {
    return problem->nz ? 3 : 2;
}

static inline const char *lines_keys(const Problem *problem) {
    return problem->nz ? "x_lines, y_lines and z_lines" : "x_lines and y_lines";
}

static inline Cell cell_at(const Problem *problem, size_t at) {
    const size_t row = at / problem->nx;
    return (Cell){at, {at % problem->nx, row % problem->ny, row / problem->ny}};
}

// Rows run through all the planes.
#define FOR_EACH_CELL(cell, problem, first_row, end_row)                                           \
    for (size_t row = (first_row); row < (end_row); row++)                                         \
        for (Cell(cell) = cell_at(problem, row * (problem)->nx);                                   \
             (cell).index[X_AXIS] < (problem)->nx; (cell).index[X_AXIS]++, (cell).at++)

// A side is one of LEFT to BACK. Beyond a low edge the index wraps round to a huge number.
static inline Cell cell_beyond(const Problem *problem, Cell cell, int side) {
    const size_t step = side % 2 ? 1 : (size_t)-1;
    cell.index[side / 2] += step;
    cell.at += step * stride_along(problem, side / 2);
    return cell;
}

static inline bool is_on_edge(const Problem *problem, Cell cell, int side) {
    return cell.index[side / 2] == (side % 2 ? cells_along(problem, side / 2) - 1 : 0);
}

static inline Place centre_of(Cell cell) {
    return (Place){{(double)cell.index[X_AXIS] + 0.5, (double)cell.index[Y_AXIS] + 0.5,
                    (double)cell.index[Z_AXIS] + 0.5}};
}

// Half a cell on, towards a side.
static inline Place towards(Place place, int side) {
    place.in[side / 2] += side % 2 ? 0.5 : -0.5;
    return place;
}

// The cells that touch one, if only at a corner, and that one too. Returns how many.
enum { MOST_AROUND = 27 };
static inline int cells_around(const Problem *problem, Cell cell, size_t around[MOST_AROUND]) {
    int count = 1;
    around[0] = cell.at;
    for (int axis = 0; axis < axes_of(problem); axis++)
        for (int n = 0, before = count; n < before; n++) {
            if (!is_on_edge(problem, cell, 2 * axis))
                around[count++] = around[n] - stride_along(problem, axis);
            if (!is_on_edge(problem, cell, 2 * axis + 1))
                around[count++] = around[n] + stride_along(problem, axis);
        }
    return count;
}
