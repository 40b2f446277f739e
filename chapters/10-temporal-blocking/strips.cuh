// A warp's strip: a band of columns that it walks up, holding a few rows at a time in registers.
#pragma once

#include "passes.cuh"

enum {
    COLUMNS = 4, // for each lane
    STRIP_WIDTH = WARP * COLUMNS,
    FEWEST_ROWS = 8, // that are worth a warp
    FAR_AHEAD = 4,   // a row is called into the L2 cache this many rows before it is loaded
};

// One lane's part of a row.
typedef struct __align__(16) {
    real at[COLUMNS];
} Row;

// How a field is cut up: `across` strips side by side, each into pieces of `rows` rows.
typedef struct {
    int halo, across, rows, count;
} Strips;

typedef struct {
    int i;          // this lane's first column
    int first, end; // the rows that the warp owns
    bool owner;     // whether this lane's columns are the warp's own, or halo
} Strip;

// Makes the pieces just short enough to give work to every warp that the device can hold at once.
// Any more would have to wait for a second wave, and shorter pieces spend longer on their halos.
static inline Strips cut_into_strips(Grid grid, int reach, const void *kernel) {
    const int halo = round_up(reach, COLUMNS),
              across = 1 + (grid.nx - 1) / (STRIP_WIDTH - 2 * halo);
    const int warps = resident_blocks(kernel, WARP);
    const int fit = warps / across, pieces = fit > 1 ? fit : 1;
    const int even_rows = round_up(divide_up(grid.ny, pieces), 2);
    const int rows = even_rows > FEWEST_ROWS ? even_rows : FEWEST_ROWS;
    const Strips strips = {halo, across, rows, across * (int)divide_up(grid.ny, rows)};
    return strips;
}

// A block is a single warp. The loops over rows then depend on blockIdx alone, so the compiler can
// see that the lanes never part, and need not guard every shuffle against it.
static inline __device__ Strip strip_of_warp(Grid grid, Strips strips) {
    const int warp = blockIdx.x, x = threadIdx.x * COLUMNS;
    const int i = warp % strips.across * (STRIP_WIDTH - 2 * strips.halo) - strips.halo + x;
    const int first = warp / strips.across * strips.rows;
    const Strip strip = {i, first, min(first + strips.rows, grid.ny),
                         x >= strips.halo && x < STRIP_WIDTH - strips.halo && i < grid.nx};
    return strip;
}

// Beyond the field it reads the nearest columns instead, and near the top the nearest row. Those
// values are never used.
template <int NEAR_EDGE>
__device__ __forceinline__ Row load_row(const Pass *pass, int j, int i) {
    const Grid grid = pass->grid;
    const real *column = pass->T + min(max(i, 0), (int)grid.pitch - COLUMNS);
    if (!NEAR_EDGE)
        prefetch(&column[(j + FAR_AHEAD) * grid.pitch]);
    return *(const Row *)&column[(NEAR_EDGE ? min(j, grid.ny - 1) : j) * grid.pitch];
}

static inline __device__ bool owns_row(Strip strip, int j) {
    return strip.owner && j >= strip.first && j < strip.end;
}

static inline __device__ void store_row(const Pass *pass, int j, int i, Row row) {
    *(Row *)&pass->next[j * pass->grid.pitch + i] = row;
}

// The neighbours of value n in a row. Those of the first and the last are in the next lanes.
static inline __device__ real west_of(Row row, int n) {
    return n > 0 ? row.at[n - 1] : __shfl_up_sync(0xffffffffU, row.at[COLUMNS - 1], 1);
}

static inline __device__ real east_of(Row row, int n) {
    return n < COLUMNS - 1 ? row.at[n + 1] : __shfl_down_sync(0xffffffffU, row.at[0], 1);
}
