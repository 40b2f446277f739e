// Products with a thread for each value of the result.
#pragma once

#include "product.cuh"

enum { NAIVE_ROWS = 8, TILE = 32 };

static __global__ void __launch_bounds__(WARP *NAIVE_ROWS) multiply_naively(Batch batch) {
    const Product product = batch.products[blockIdx.z];
    const int row = thread_y(), column = thread_x();
    real sum = 0;
    for (size_t k = 0; k < (size_t)batch.K; k++)
        sum += product.a[k * batch.a_pitch + row] * product.b[k * batch.b_pitch + column];
    store(product, batch.b_pitch, row, column, sum);
}

// The block loads a tile of each matrix, one value for each thread, and then uses each 32 times.
static __global__ void __launch_bounds__(TILE *TILE) multiply_tiles(Batch batch) {
    __shared__ real a_tile[TILE][TILE], b_tile[TILE][TILE];
    const Product product = batch.products[blockIdx.z];
    const int x = threadIdx.x, y = threadIdx.y;
    const int first_row = blockIdx.y * TILE, first_column = blockIdx.x * TILE;
    real sum = 0;
    for (size_t first_k = 0; first_k < (size_t)batch.K; first_k += TILE) {
        a_tile[y][x] = product.a[(first_k + y) * batch.a_pitch + first_row + x];
        b_tile[y][x] = product.b[(first_k + y) * batch.b_pitch + first_column + x];
        __syncthreads(); // the tiles are whole
        for (int k = 0; k < TILE; k++)
            sum += a_tile[k][y] * b_tile[k][x];
        __syncthreads(); // nobody still needs them
    }
    store(product, batch.b_pitch, first_row + y, first_column + x, sum);
}

static void queue_naive(const Batch *batch) {
    multiply_naively<<<blocks_for(batch, NAIVE_ROWS, WARP), dim3(WARP, NAIVE_ROWS)>>>(*batch);
}

static void queue_tiled(const Batch *batch) {
    multiply_tiles<<<blocks_for(batch, TILE, TILE), dim3(TILE, TILE)>>>(*batch);
}
