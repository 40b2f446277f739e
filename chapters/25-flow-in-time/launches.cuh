// The shapes of the launches.
#pragma once

#include "clock.cuh"
#include "common/cuda/launch.cuh"

#define CELL_BLOCK dim3(64, CELL_THREADS / 64)

// A thread for each of so many cells, and blockIdx.z for the plane.
static dim3 blocks_for(int nx, int ny, int nz) {
    return dim3(divide_up(nx, CELL_BLOCK.x), divide_up(ny, CELL_BLOCK.y), nz);
}

static dim3 for_cells(const Grid &grid) {
    return blocks_for(grid.cells[0], grid.cells[1], grid.cells[2]);
}

static dim3 for_first_part(const Grid &grid) {
    return blocks_for((grid.cells[0] + 1) / 2, (grid.cells[1] + 1) / 2, (grid.cells[2] + 1) / 2);
}

// A kernel that ends with a reduction has fewer blocks, and each thread takes a few rows.
enum { ROWS_A_THREAD = 8 };

static dim3 for_tallies(const Grid &grid) {
    return blocks_for(grid.cells[0], divide_up(grid.cells[1], ROWS_A_THREAD), grid.cells[2]);
}

static inline __device__ int own_row(int number) {
    return (blockIdx.y * ROWS_A_THREAD + number) * blockDim.y + threadIdx.y;
}
