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

// `inset` rows and columns are left out all round. That leaves every cell's colour as it was.
static inline Grid grid_of(const Problem *problem, size_t inset) {
    const int nx = (int)(problem->nx - 2 * inset), half = (nx + 1) / 2;
    const Grid grid = {nx, (int)(problem->ny - 2 * inset), half, pitch_for(half, sizeof(real))};
    return grid;
}

static inline void upload_split(real *device, Grid grid, Field whole) {
    const size_t inset = (whole.nx - grid.nx) / 2, ny = grid.ny;
    Field split = field_create(grid.half, 2 * ny);
    ON_ALL_CORES(field_count(whole))
    for (size_t j = 0; j < ny; j++)
        for (size_t i = 0; i < (size_t)grid.nx; i++)
            AT(split, (i + j) % 2 * ny + j, i / 2) = AT(whole, j + inset, i + inset);
    upload_rows(device, grid.pitch, split);
    field_free(&split);
}

static inline void download_split(Field whole, const real *device, Grid grid) {
    const size_t inset = (whole.nx - grid.nx) / 2, ny = grid.ny;
    Field split = field_create(grid.half, 2 * ny);
    download_rows(split, device, grid.pitch);
    ON_ALL_CORES(field_count(whole))
    for (size_t j = 0; j < ny; j++)
        for (size_t i = 0; i < (size_t)grid.nx; i++)
            AT(whole, j + inset, i + inset) = AT(split, (i + j) % 2 * ny + j, i / 2);
    field_free(&split);
}
