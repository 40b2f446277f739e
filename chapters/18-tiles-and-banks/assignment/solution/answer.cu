// Assignment 18. For your class:
//     the weight w is CLASS_WEIGHT
//     the picture turns CLASS_TURN
#include "../task.h"

// BEGIN
//> void turn_picture(real *out, const real *in, int nx, int ny) {
//>     // Get a plain kernel right first. Then rotate each tile in shared memory.
//> }
enum { CLOCKWISE, ANTICLOCKWISE, DIRECTION = CLASS_TURN };

// A row of the tile has one more cell at each end, and then padding to make its length odd.
enum { TILE = 32, BLOCK_ROWS = 8, LOADED = TILE + 2, PADDING = 1 };

static inline __device__ int nearest(int index, int count) {
    return max(0, min(index, count - 1));
}

static inline __device__ real smoothed(real west, real own, real east) {
    return own + CLASS_WEIGHT * (west + east - 2 * own);
}

// Where the cell in row j and column i goes.
static inline __device__ size_t rotated_place(int j, int i, int nx, int ny) {
    return DIRECTION == CLOCKWISE ? (size_t)(nx - 1 - i) * ny + j : (size_t)i * ny + (ny - 1 - j);
}

__global__ void smooth_and_rotate(real *out, const real *in, int nx, int ny) {
    __shared__ real tile[TILE][LOADED + PADDING];
    const int first_row = blockIdx.y * TILE, first_column = blockIdx.x * TILE;
    const int x = threadIdx.x;

    for (int y = threadIdx.y; y < TILE; y += BLOCK_ROWS) {
        const real *row = in + (size_t)nearest(first_row + y, ny) * nx;
        tile[y][x] = row[nearest(first_column + x - 1, nx)];
        if (TILE + x < LOADED)
            tile[y][TILE + x] = row[nearest(first_column + TILE + x - 1, nx)];
    }
    __syncthreads(); // each thread is about to read what others wrote

    // Now x goes up a column of `in`, which is along a row of `out`.
    for (int y = threadIdx.y; y < TILE; y += BLOCK_ROWS) {
        const int j = first_row + x, i = first_column + y;
        if (j < ny && i < nx)
            out[rotated_place(j, i, nx, ny)] = smoothed(tile[x][y], tile[x][y + 1], tile[x][y + 2]);
    }
}

void turn_picture(real *out, const real *in, int nx, int ny) {
    const dim3 blocks(divide_up(nx, TILE), divide_up(ny, TILE));
    smooth_and_rotate<<<blocks, dim3(TILE, BLOCK_ROWS)>>>(out, in, nx, ny);
    CHECK_LAUNCH();
}
// END
