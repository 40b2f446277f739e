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

// Product number n takes b[1] if that bit of n is set, and otherwise b[0]. A tile may hang over the
// end of an array, so each has room for one more.
typedef struct {
    real *c;
    const real *a, *b[2];
    int bit, rows, columns;
    // If these are given, each sum is divided by its row's eigenvalue plus its column's.
    const real *of_rows, *of_columns[2];
} Products;

typedef struct __align__(PACK_BYTES) {
    real a[PATCH_K][SKEWED], b[PATCH_K][SKEWED];
} Tiles;

// Starts copying the tiles with this number. Past the last we still end a group, so that the waits
// can count the groups.
static inline __device__ void start_tiles(Tiles buffers[BUFFERS], const Products &p, const real *a,
                                          const real *b, unsigned number) {
    const int first_k = number * PATCH_K;
    for (int n = 0; n < PATCH_K * TILE && first_k < p.columns; n += PRODUCT_THREADS * PACK) {
        const int at = n + threadIdx.x * PACK, k = at / TILE, along = at % TILE;
        start_copy(&buffers[number % BUFFERS].a[k][along], &a[(first_k + k) * p.rows + along]);
        start_copy(&buffers[number % BUFFERS].b[k][along], &b[(first_k + k) * p.columns + along]);
    }
    end_group_of_copies();
}

typedef PatchSum WarpSums[PATCHES_DOWN][PATCHES_ACROSS][PATCH_SHARE];

// The one mode whose eigenvalue is 0 is a constant, which changes no gradient.
static inline __device__ void divide_sums(WarpSums sums, const real *of_rows,
                                          const real *of_columns, int lane) {
#pragma unroll
    for (int r = 0; r < PATCHES_DOWN; r++)
#pragma unroll
        for (int c = 0; c < PATCHES_ACROSS; c++)
#pragma unroll
            for (int share = 0; share < PATCH_SHARE; share++) {
                const real eigenvalue =
                    of_rows[r * PATCH_ROWS + row_in_patch(lane, share)] +
                    of_columns[c * PATCH_COLUMNS + column_in_patch(lane, share)];
                sums[r][c][share] *= eigenvalue < 0 ? 1 / eigenvalue : 0;
            }
}

// A lane's sums lie side by side in pairs.
static inline __device__ void store_sums(const Products &p, WarpSums sums, int first_row,
                                         int first_column, int lane) {
    struct __align__(2 * sizeof(real)) Pair {
        real left, right;
    };
    real *c = &p.c[(size_t)blockIdx.z * p.rows * p.columns];
#pragma unroll
    for (int r = 0; r < PATCHES_DOWN; r++)
#pragma unroll
        for (int across = 0; across < PATCHES_ACROSS; across++)
#pragma unroll
            for (int share = 0; share < PATCH_SHARE; share += 2) {
                const int row = first_row + r * PATCH_ROWS + row_in_patch(lane, share);
                const int column =
                    first_column + across * PATCH_COLUMNS + column_in_patch(lane, share);
                const Pair pair = {(real)sums[r][across][share], (real)sums[r][across][share + 1]};
                if (row < p.rows && column < p.columns)
                    *(Pair *)&c[row * p.columns + column] = pair;
            }
}

// blockIdx.x counts the tiles row by row, so that those which read the same part of a run together.
static __global__ void __launch_bounds__(PRODUCT_THREADS, 4) multiply(Products p) {
    __shared__ Tiles buffers[BUFFERS];
    const int across = (p.columns + TILE - 1) / TILE, lane = threadIdx.x % WARP,
              warp = threadIdx.x / WARP;
    const int tile_row = blockIdx.x / across * TILE, tile_column = blockIdx.x % across * TILE;
    const int warp_row = warp / 2 * WARP_TILE, warp_column = warp % 2 * WARP_TILE;
    const int row = tile_row + warp_row, column = tile_column + warp_column;
    const bool is_odd = blockIdx.z >> p.bit & 1, has_work = row < p.rows && column < p.columns;
    const real *a = &p.a[(size_t)blockIdx.z * p.rows * p.columns + tile_row];
    const real *b = &(is_odd ? p.b[1] : p.b[0])[tile_column];
    WarpSums sums = {};

    for (int ahead = 0; ahead < BUFFERS - 1; ahead++)
        start_tiles(buffers, p, a, b, ahead);
    for (unsigned number = 0; (int)number * PATCH_K < p.columns; number++) {
        wait_for_copies<BUFFERS - 2>();
        __syncthreads(); // these tiles are here, and everyone has finished with those before
        const Tiles *tiles = &buffers[number % BUFFERS];
        if (has_work)
#pragma unroll
            for (int r = 0; r < PATCHES_DOWN; r++)
#pragma unroll
                for (int c = 0; c < PATCHES_ACROSS; c++)
                    add_patch_product(sums[r][c], lane, &tiles->a[0][warp_row + r * PATCH_ROWS],
                                      SKEWED, &tiles->b[0][warp_column + c * PATCH_COLUMNS],
                                      SKEWED);
        start_tiles(buffers, p, a, b, number + BUFFERS - 1);
    }
    if (p.of_rows && has_work)
        divide_sums(sums, &p.of_rows[blockIdx.z * p.rows + row],
                    &(is_odd ? p.of_columns[1] : p.of_columns[0])[column], lane);
    store_sums(p, sums, row, column, lane);
}

static void queue_products(Products p, int count) {
    const dim3 blocks(divide_up(p.rows, TILE) * divide_up(p.columns, TILE), 1, count);
    multiply<<<blocks, PRODUCT_THREADS>>>(p);
}
