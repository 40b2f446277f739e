// The split layout: all the red cells, row by row, and then all the black ones.
#pragma once

#include "common/cuda/helpers.cuh"

typedef struct {
    int nx, ny;
    int half;     // the slots in one colour's row. If nx is odd, every other row leaves one empty
    size_t pitch; // values from the start of one such row to the start of the next
} Grid;

enum { RED, BLACK };

// The column of the cell in slot k of row j. A colour starts in column 0 and 1 by turns.
static inline __host__ __device__ int column_of(int colour, int j, int k) {
    return 2 * k + (j + colour) % 2;
}

static inline __host__ __device__ size_t slot_of(Grid grid, int colour, int j, int k) {
    return ((size_t)colour * grid.ny + j) * grid.pitch + k;
}

static inline size_t slot_count(Grid grid) {
    return slot_of(grid, BLACK, grid.ny, 0);
}

static inline Grid grid_of(const Problem *problem) {
    const int nx = (int)problem->nx, half = (nx + 1) / 2;
    const Grid grid = {nx, (int)problem->ny, half, pitch_for(half, sizeof(real))};
    return grid;
}

// A host field with a row for each colour of each row.
static inline Field split_field_create(Grid grid) {
    return field_create(grid.half, 2 * (size_t)grid.ny);
}

static inline void split_colours(Field split, Field whole) {
    ON_ALL_CORES(field_count(whole))
    for (size_t j = 0; j < whole.ny; j++)
        for (size_t i = 0; i < whole.nx; i++)
            AT(split, (i + j) % 2 * whole.ny + j, i / 2) = AT(whole, j, i);
}

static inline void merge_colours(Field whole, Field split) {
    ON_ALL_CORES(field_count(whole))
    for (size_t j = 0; j < whole.ny; j++)
        for (size_t i = 0; i < whole.nx; i++)
            AT(whole, j, i) = AT(split, (i + j) % 2 * whole.ny + j, i / 2);
}
