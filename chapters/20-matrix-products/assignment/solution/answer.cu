// Assignment 20. For your class:
//     the gain g is CLASS_GAIN
//     the slope s is CLASS_SLOPE
#include "../task.h"

// BEGIN
//> void apply_layer(real *out, const real *in, const real *weights, const real *bias, int nx, int ny,
//>                  int depth) {
//>     // Start with a thread for each result. Then add tiles, and then several sums for each thread.
//> }
// A block is SIDE threads each way. Each makes OWN by OWN sums, which lie SIDE apart in the tile.
enum { SIDE = 16, OWN = 4, TILE = SIDE * OWN, TILE_K = SIDE };

// TILE_K values of k from each of TILE rows. With the padding, a column is spread over the banks.
typedef real Tile[TILE][TILE_K + 1];

// What lies outside the matrix is zero, and so adds nothing to a sum.
static inline __device__ void load_tile(Tile tile, const real *matrix, int first_row, int rows,
                                        int first_k, int depth) {
    for (int y = threadIdx.y; y < TILE; y += SIDE) {
        const int row = first_row + y, k = first_k + threadIdx.x;
        tile[y][threadIdx.x] = row < rows && k < depth ? matrix[(size_t)row * depth + k] : 0;
    }
}

static inline __device__ void add_products(real sums[OWN][OWN], const Tile in, const Tile weights) {
#pragma unroll
    for (int k = 0; k < TILE_K; k++) {
        real a[OWN], b[OWN];
#pragma unroll
        for (int n = 0; n < OWN; n++) {
            a[n] = in[threadIdx.y + n * SIDE][k];
            b[n] = weights[threadIdx.x + n * SIDE][k];
        }
#pragma unroll
        for (int n = 0; n < OWN * OWN; n++)
            sums[n / OWN][n % OWN] += a[n / OWN] * b[n % OWN];
    }
}

static inline __device__ real activation(real sum, real bias) {
    const real z = CLASS_GAIN * sum + bias;
    return z > 0 ? z : CLASS_SLOPE * z;
}

__global__ void __launch_bounds__(SIDE *SIDE) layer(real *out, const real *in, const real *weights,
                                                    const real *bias, int nx, int ny, int depth) {
    __shared__ Tile in_tile, weights_tile;
    const int first_row = blockIdx.y * TILE, first_column = blockIdx.x * TILE;
    real sums[OWN][OWN] = {};
    for (int first_k = 0; first_k < depth; first_k += TILE_K) {
        load_tile(in_tile, in, first_row, ny, first_k, depth);
        load_tile(weights_tile, weights, first_column, nx, first_k, depth);
        __syncthreads(); // the tiles are whole
        add_products(sums, in_tile, weights_tile);
        __syncthreads(); // nobody still needs them
    }
#pragma unroll
    for (int n = 0; n < OWN * OWN; n++) {
        const int j = first_row + threadIdx.y + n / OWN * SIDE;
        const int i = first_column + threadIdx.x + n % OWN * SIDE;
        if (j < ny && i < nx)
            out[(size_t)j * nx + i] = activation(sums[n / OWN][n % OWN], bias[i]);
    }
}

void apply_layer(real *out, const real *in, const real *weights, const real *bias, int nx, int ny,
                 int depth) {
    const dim3 blocks(divide_up(nx, TILE), divide_up(ny, TILE));
    layer<<<blocks, dim3(SIDE, SIDE)>>>(out, in, weights, bias, nx, ny, depth);
    CHECK_LAUNCH();
}
// END
