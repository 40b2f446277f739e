// What every kernel of this chapter computes: c[row][column] = the sum over k of a[k][row]
// b[k][column].
#pragma once

#include "common/cuda/kernel.cuh"

// Every matrix is padded with zeros to a multiple of this each way, so no tile hangs over its edge.
enum { PADDING = 128 };

typedef struct {
    real *c;
    const real *a, *b;
    const real *factors; // if given, each sum is multiplied by one of these, which lie as c does
} Product;

// Products of one shape that are launched together. blockIdx.z says whose a block is.
enum { MOST_IN_A_BATCH = 4 };
typedef struct {
    int count, rows, columns, K; // each sum has K terms
    int a_pitch, b_pitch;        // c has the pitch of b
    Product products[MOST_IN_A_BATCH];
} Batch;

// __ldg promises that no store changes the factors, so their loads need not wait for any.
static inline __device__ real scaled(Product product, size_t at, real sum) {
    return product.factors ? sum * __ldg(&product.factors[at]) : sum;
}

static inline __device__ void store(Product product, int pitch, int row, int column, real sum) {
    const size_t at = (size_t)row * pitch + column;
    product.c[at] = scaled(product, at, sum);
}

// Enough blocks for a batch, if each makes so many rows and columns of a result.
static inline dim3 blocks_for(const Batch *batch, int rows, int columns) {
    return dim3(divide_up(batch->columns, columns), divide_up(batch->rows, rows), batch->count);
}
