// out[i][j] = in[j][i], in three steps. A block moves one square tile.
#pragma once

#include "common/cuda/pitched.cuh"

// A block is TILE threads wide and BLOCK_ROWS high, so each thread moves several values.
enum { TILE = 32, BLOCK_ROWS = 8 };

typedef struct {
    int row, column; // of its first value in `in`
} Corner;

// The blocks are numbered along one row of tiles after another.
static inline __device__ Corner corner_of_tile(Grid in) {
    const int tiles_in_a_row = (in.nx + TILE - 1) / TILE;
    const Corner corner = {(int)blockIdx.x / tiles_in_a_row * TILE,
                           (int)blockIdx.x % tiles_in_a_row * TILE};
    return corner;
}

static __global__ void __launch_bounds__(TILE *BLOCK_ROWS)
    transpose_directly(DeviceField out, DeviceField in) {
    const Corner corner = corner_of_tile(in.grid);
    const int x = threadIdx.x;
    for (int y = threadIdx.y; y < TILE; y += BLOCK_ROWS) {
        const int row = corner.row + y, column = corner.column + x;
        if (row < in.grid.ny && column < in.grid.nx)
            out.values[column * out.grid.pitch + row] = in.values[row * in.grid.pitch + column];
    }
}

// In both halves, x picks the column in device memory. The transpose is made in shared memory.
template <int PADDING>
static __global__ void __launch_bounds__(TILE *BLOCK_ROWS)
    transpose_by_tiles(DeviceField out, DeviceField in) {
    __shared__ real tile[TILE][TILE + PADDING];
    const Corner corner = corner_of_tile(in.grid);
    const int x = threadIdx.x;

    for (int step = 0; step < TILE; step += BLOCK_ROWS) {
        const int y = step + threadIdx.y;
        const int in_row = corner.row + y, in_column = corner.column + x;
        const bool exists = in_row < in.grid.ny && in_column < in.grid.nx;
        tile[y][x] = exists ? in.values[in_row * in.grid.pitch + in_column] : 0;
    }
    __syncthreads(); // each thread is about to read what others wrote

    for (int step = 0; step < TILE; step += BLOCK_ROWS) {
        const int y = step + threadIdx.y;
        const int out_row = corner.column + y, out_column = corner.row + x;
        if (out_row < out.grid.ny && out_column < out.grid.nx)
            out.values[out_row * out.grid.pitch + out_column] = tile[x][y];
    }
}

typedef void Transpose(DeviceField out, DeviceField in);

static void transpose(Transpose *kernel, DeviceField out, DeviceField in) {
    const size_t tiles = divide_up(in.grid.nx, TILE) * divide_up(in.grid.ny, TILE);
    kernel<<<tiles, dim3(TILE, BLOCK_ROWS)>>>(out, in);
}
