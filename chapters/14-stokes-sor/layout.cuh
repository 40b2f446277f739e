// Chapter 05's split layout, for three fields of slightly different shapes. Each is kept in an
// array large enough for any of them, so one index function serves for all.
#pragma once

#include "common/cuda/helpers.cuh"

typedef struct {
    int nx, ny;   // in cells. An array has ny + 1 rows and nx + 2 columns
    size_t pitch; // values from the start of one colour's row to the start of its next
} Grid;

enum { RED, BLACK };

static inline __host__ __device__ size_t slot(Grid grid, int j, int i) {
    return ((size_t)((i + j) & 1) * (grid.ny + 1) + j) * grid.pitch + (i >> 1);
}

// The slots in one colour's row.
static inline size_t half_row(size_t nx) {
    return divide_up(nx + 2, 2);
}

static inline Grid grid_of(const Problem *problem) {
    const Grid grid = {(int)problem->nx, (int)problem->ny,
                       pitch_for(half_row(problem->nx), sizeof(real))};
    return grid;
}

// The field's column 0 becomes the array's column `first`. A field without values gives NULL.
static inline real *split_copy_of(Grid grid, Field whole, int first) {
    if (!whole.values)
        return NULL;
    Field split = field_create(grid.pitch, 2 * (size_t)(grid.ny + 1));
    ON_ALL_CORES(field_count(whole))
    for (int j = 0; j < (int)whole.ny; j++)
        for (int i = 0; i < (int)whole.nx; i++)
            split.values[slot(grid, j, first + i)] = AT(whole, j, i);
    real *device = device_copy_of(split);
    field_free(&split);
    return device;
}

static inline void download_split(Field whole, const real *device, Grid grid, int first) {
    Field split = field_create(grid.pitch, 2 * (size_t)(grid.ny + 1));
    copy_to_host(split.values, device, field_bytes(split));
    ON_ALL_CORES(field_count(whole))
    for (int j = 0; j < (int)whole.ny; j++)
        for (int i = 0; i < (int)whole.nx; i++)
            AT(whole, j, i) = split.values[slot(grid, j, first + i)];
    field_free(&split);
}
