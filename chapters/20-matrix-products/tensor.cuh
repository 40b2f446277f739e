// A product on the tensor cores, in double. A warp keeps several patches of sums in its registers.
#pragma once

#include "pipeline.cuh"

enum { BLOCK_ROWS = 64, BLOCK_COLUMNS = 64, WARP_ROWS = 32, WARP_COLUMNS = 32 };
enum {
    WARPS_ACROSS = BLOCK_COLUMNS / WARP_COLUMNS,
    TENSOR_THREADS = WARP * WARPS_ACROSS * (BLOCK_ROWS / WARP_ROWS)
};
enum { PATCHES_DOWN = WARP_ROWS / PATCH_ROWS, PATCHES_ACROSS = WARP_COLUMNS / PATCH_COLUMNS };
// Sixteen lanes read four neighbours from each of four rows. The skew puts those in different
// banks.
enum { TENSOR_BUFFERS = 4, SKEW = 4 };

static __global__ void __launch_bounds__(TENSOR_THREADS, 4) multiply_on_tensor_cores(Batch batch) {
    __shared__ Buffer<BLOCK_ROWS, BLOCK_COLUMNS, PATCH_K, SKEW> buffers[TENSOR_BUFFERS];
    const Product product = batch.products[blockIdx.z];
    const int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    const int warp_row = warp / WARPS_ACROSS * WARP_ROWS;
    const int warp_column = warp % WARPS_ACROSS * WARP_COLUMNS;
    double sums[PATCHES_DOWN][PATCHES_ACROSS][PATCH_SHARE] = {};

    for (int ahead = 0; ahead < TENSOR_BUFFERS - 1; ahead++)
        start_tiles<TENSOR_THREADS>(buffers, batch, product, ahead);
    for (int number = 0; number * PATCH_K < batch.K; number++) {
        wait_for_tiles<TENSOR_BUFFERS>();
        const double *a = &buffers[number % TENSOR_BUFFERS].a[0][warp_row];
        const double *b = &buffers[number % TENSOR_BUFFERS].b[0][warp_column];
#pragma unroll
        for (int r = 0; r < PATCHES_DOWN; r++)
#pragma unroll
            for (int c = 0; c < PATCHES_ACROSS; c++)
                add_patch_product(sums[r][c], lane, &a[r * PATCH_ROWS], BLOCK_ROWS + SKEW,
                                  &b[c * PATCH_COLUMNS], BLOCK_COLUMNS + SKEW);
        start_tiles<TENSOR_THREADS>(buffers, batch, product, number + TENSOR_BUFFERS - 1);
    }
    const int first_row = blockIdx.y * BLOCK_ROWS + warp_row;
    const int first_column = blockIdx.x * BLOCK_COLUMNS + warp_column;
#pragma unroll
    for (int r = 0; r < PATCHES_DOWN; r++)
#pragma unroll
        for (int c = 0; c < PATCHES_ACROSS; c++)
#pragma unroll
            for (int share = 0; share < PATCH_SHARE; share += PACK)
                store_pack(product, batch.b_pitch,
                           first_row + r * PATCH_ROWS + row_in_patch(lane, share),
                           first_column + c * PATCH_COLUMNS + column_in_patch(lane, share),
                           &sums[r][c][share]);
}

static void queue_tensor_cores(const Batch *batch) {
    multiply_on_tensor_cores<<<blocks_for(batch, BLOCK_ROWS, BLOCK_COLUMNS), TENSOR_THREADS>>>(
        *batch);
}
