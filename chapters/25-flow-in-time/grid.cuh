// The staggered grid on the device. Every array has the same layout, and each cell holds the faces
// on its low sides. The high sides of the box are one more row, column and plane.
#pragma once

#include "common/cuda/kernel.cuh"

// The fields that are carried along: the velocity along each axis, and the temperature.
enum { MOST_AXES = 3, HEAT = 3, CARRIED = 4 };

typedef struct {
    real *of[CARRIED]; // NULL for one that this flow lacks
} Fields;

typedef struct {
    int cells[MOST_AXES], strides[MOST_AXES];
    real per_length[MOST_AXES]; // 1 over the spacing
    bool is_periodic, has_outlet;
} Grid;

// A cell's place in the arrays, and the steps from there to its neighbours along each axis. Beyond
// a wall there is no neighbour, and the step to the one before is 0.
typedef struct {
    int at, before[MOST_AXES], after[MOST_AXES];
    bool is_first[MOST_AXES], is_last[MOST_AXES]; // beside a side that is not periodic
} Cell;

static inline __device__ Cell cell_at(const Grid &grid, int i, int j, int k) {
    const int indices[MOST_AXES] = {i, j, k};
    Cell cell = {i + j * grid.strides[1] + k * grid.strides[2]};
    for (int axis = 0; axis < MOST_AXES; axis++) {
        const int stride = axis == 0 ? 1 : grid.strides[axis],
                  span = (grid.cells[axis] - 1) * stride;
        const bool is_first = indices[axis] == 0, is_last = indices[axis] == grid.cells[axis] - 1;
        cell.before[axis] = !is_first ? -stride : grid.is_periodic ? span : 0;
        cell.after[axis] = is_last && grid.is_periodic ? -span : stride;
        cell.is_first[axis] = is_first && !grid.is_periodic;
        cell.is_last[axis] = is_last && !grid.is_periodic;
    }
    return cell;
}

static inline __device__ bool is_in_grid(const Grid &grid, int i, int j) {
    return i < grid.cells[0] && j < grid.cells[1];
}

// A wall's own face never changes.
static inline __device__ bool is_unknown(const Cell &cell, int field) {
    return field == HEAT || !cell.is_first[field];
}

// Whether this cell also looks after the face on its right, through which the fluid leaves.
static inline __device__ bool is_at_outlet(const Grid &grid, const Cell &cell) {
    return grid.has_outlet && cell.is_last[0];
}

template <int DIMS>
static inline __device__ bool is_carried(const Fields &fields, int field) {
    return field < DIMS || (field == HEAT && fields.of[HEAT]);
}
