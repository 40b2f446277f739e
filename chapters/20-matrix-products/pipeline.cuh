// Software pipelining: while a block multiplies one pair of tiles, the next are being copied.
#pragma once

#include "common/cuda/instructions.cuh"
#include "product.cuh"

// A buffer holds a tile of a and a tile of b: TILE_K values of k, for all of a block's ROWS and
// COLUMNS. SKEW pads each row.
template <int ROWS, int COLUMNS, int TILE_K, int SKEW>
struct __align__(PACK_BYTES) Buffer {
    real a[TILE_K][ROWS + SKEW], b[TILE_K][COLUMNS + SKEW];
};

// The block's threads start copying the first WIDTH values of TILE_K rows, a Pack at a time.
template <int THREADS, int WIDTH, int TILE_K, int PITCH>
static inline __device__ void start_copying(real (&to)[TILE_K][PITCH], const real *from,
                                            int pitch) {
    static_assert(TILE_K * WIDTH % (THREADS * PACK) == 0, "every thread has the same share");
    for (int step = 0; step < TILE_K * WIDTH / (THREADS * PACK); step++) {
        const int at = (step * THREADS + threadIdx.x) * PACK, k = at / WIDTH, n = at % WIDTH;
        start_copy(&to[k][n], &from[k * pitch + n]);
    }
}

// Starts copying the tiles with this number into buffer number % BUFFERS. Past the last tiles there
// is nothing to copy, but we still end a group, so that wait_for_tiles can count the groups.
template <int THREADS, int BUFFERS, int ROWS, int COLUMNS, int TILE_K, int SKEW>
static inline __device__ void start_tiles(Buffer<ROWS, COLUMNS, TILE_K, SKEW> (&buffers)[BUFFERS],
                                          const Batch &batch, Product product, unsigned number) {
    const size_t k = (size_t)number * TILE_K;
    if (k < (size_t)batch.K) {
        const real *a = &product.a[k * batch.a_pitch + blockIdx.y * ROWS];
        const real *b = &product.b[k * batch.b_pitch + blockIdx.x * COLUMNS];
        start_copying<THREADS, ROWS>(buffers[number % BUFFERS].a, a, batch.a_pitch);
        start_copying<THREADS, COLUMNS>(buffers[number % BUFFERS].b, b, batch.b_pitch);
    }
    end_group_of_copies();
}

// BUFFERS - 1 groups of copies are under way, and this waits for the oldest.
template <int BUFFERS>
static inline __device__ void wait_for_tiles(void) {
    wait_for_copies<BUFFERS - 2>();
    __syncthreads(); // everyone's share is here, and everyone has finished with the tiles before
}

// Like store(), for neighbouring sums of one row.
static inline __device__ void store_pack(Product product, int pitch, int row, int column,
                                         const real *sums) {
    const size_t at = (size_t)row * pitch + column;
    Pack pack;
    for (int v = 0; v < PACK; v++)
        pack.values[v] = scaled(product, at + v, sums[v]);
    *(Pack *)&product.c[at] = pack;
}
