// Chapter 20's product on tensor cores, for a batch of matrices of any size that is a multiple of
// 8: c[row][column] = the sum over k of a[k][row] b[k][column]. There are as many columns as values
// of k.
#pragma once

#include "common/cuda/instructions.cuh"

enum { TILE = 64, WARP_TILE = 32, PRODUCT_THREADS = 4 * WARP, BUFFERS = 4 };
enum { PATCHES_DOWN = WARP_TILE / PATCH_ROWS, PATCHES_ACROSS = WARP_TILE / PATCH_COLUMNS };
enum { SKEWED = TILE + 32 / sizeof(real) }; // so that a patch's rows start in different banks

// An H100's tensor cores multiply doubles as quickly as its other cores do floats, so there we
// widen any floats. Most cards are far slower in double.
#if __CUDA_ARCH__ == 900
typedef double PatchSum;
#else
typedef real PatchSum;
#endif

// A tile may hang over the end of a row of a or b, and reads what follows it, which must exist.
typedef struct {
    real *c;
    const real *a, *factors; // the factors lie as c does, and multiply it. They may be NULL
    const real *b[2];        // the product numbered blockIdx.z takes the one that its bit says
    int bit, rows, columns;
} Products;

static inline __device__ void start_tile(real (*to)[SKEWED], const real *from, int pitch) {
    for (int n = 0; n < PATCH_K * TILE; n += PRODUCT_THREADS * PACK) {
        const int at = n + threadIdx.x * PACK;
        start_copy(&to[at / TILE][at % TILE], &from[at / TILE * pitch + at % TILE]);
    }
}

static inline __device__ void store_sums(const Products &p, size_t first, int row, int column,
                                         const PatchSum *sums) {
    if (row >= p.rows || column >= p.columns)
        return;
    const size_t at = first + (size_t)row * p.columns + column;
    struct __align__(2 * sizeof(real)) Pair {
        real values[2];
    } pair;
    for (int n = 0; n < 2; n++)
        pair.values[n] = (real)sums[n] * (p.factors ? __ldg(&p.factors[at + n]) : 1);
    *(Pair *)&p.c[at] = pair;
}

// blockIdx.x counts the tiles row by row, so that those which read the same part of a run together.
static __global__ void __launch_bounds__(PRODUCT_THREADS, 4) multiply(Products p) {
    __shared__ __align__(PACK_BYTES) real tiles[BUFFERS][2][PATCH_K][SKEWED];
    const int across = (p.columns + TILE - 1) / TILE, lane = threadIdx.x % WARP,
              warp = threadIdx.x / WARP;
    const int tile_row = blockIdx.x / across * TILE, tile_column = blockIdx.x % across * TILE;
    const int warp_row = warp / 2 * WARP_TILE, warp_column = warp % 2 * WARP_TILE;
    const bool has_work = tile_row + warp_row < p.rows && tile_column + warp_column < p.columns;
    const size_t first = (size_t)blockIdx.z * p.rows * p.columns;
    const real *a = &p.a[first + tile_row],
               *b = &(blockIdx.z >> p.bit & 1 ? p.b[1] : p.b[0])[tile_column];
    PatchSum sums[PATCHES_DOWN][PATCHES_ACROSS][PATCH_SHARE] = {};

    for (int number = 1 - BUFFERS; number * PATCH_K < p.columns; number++) {
        if (number >= 0) {
            wait_for_copies<BUFFERS - 2>();
            __syncthreads(); // these tiles are here, and everyone has finished with those before
        }
        const int ahead = number + BUFFERS - 1, k = ahead * PATCH_K;
        if (k < p.columns) {
            start_tile(tiles[ahead % BUFFERS][0], &a[(size_t)k * p.rows], p.rows);
            start_tile(tiles[ahead % BUFFERS][1], &b[k * p.columns], p.columns);
        }
        end_group_of_copies();
        if (number < 0 || !has_work)
            continue;
#pragma unroll
        for (int r = 0; r < PATCHES_DOWN; r++)
#pragma unroll
            for (int c = 0; c < PATCHES_ACROSS; c++)
                add_patch_product(sums[r][c], lane,
                                  &tiles[number % BUFFERS][0][0][warp_row + r * PATCH_ROWS], SKEWED,
                                  &tiles[number % BUFFERS][1][0][warp_column + c * PATCH_COLUMNS],
                                  SKEWED);
    }
#pragma unroll
    for (int r = 0; r < PATCHES_DOWN; r++)
#pragma unroll
        for (int c = 0; c < PATCHES_ACROSS; c++)
#pragma unroll
            for (int share = 0; share < PATCH_SHARE; share += 2)
                store_sums(
                    p, first, tile_row + warp_row + r * PATCH_ROWS + row_in_patch(lane, share),
                    tile_column + warp_column + c * PATCH_COLUMNS + column_in_patch(lane, share),
                    &sums[r][c][share]);
}

static void queue_products(Products p, int count) {
    const dim3 blocks(divide_up(p.rows, TILE) * divide_up(p.columns, TILE), 1, count);
    multiply<<<blocks, PRODUCT_THREADS>>>(p);
}
