// Strided style: a few flat blocks stride over oblong tiles, and the last step in k is cut short.
#include "../../task.h"

enum { THREADS = 256, WARPS = THREADS / WARP, OWN_ROWS = 4, OWN_COLUMNS = 2, TILE_K = 32 };
enum { ROWS = WARPS * OWN_ROWS, COLUMNS = WARP * OWN_COLUMNS, PITCH = TILE_K + 1 };

// Rows past the matrix's last repeat it. Their sums are never stored.
__device__ void fetch(real *tile, int count, const real *matrix, int first, int rows, int first_k,
                      int depth) {
    for (int n = threadIdx.x; n < count * TILE_K; n += THREADS) {
        const int row = min(first + n / TILE_K, rows - 1), k = first_k + n % TILE_K;
        if (k < depth)
            tile[n / TILE_K * PITCH + n % TILE_K] = matrix[(size_t)row * depth + k];
    }
}

__global__ void layer(real *out, const real *in, const real *weights, const real *bias, int nx,
                      int ny, int depth) {
    extern __shared__ real tiles[];
    real *const samples = tiles, *const neurons = tiles + ROWS * PITCH;
    const int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    const int across = (nx + COLUMNS - 1) / COLUMNS, up = (ny + ROWS - 1) / ROWS;
    for (int tile = blockIdx.x; tile < across * up; tile += gridDim.x) {
        const int j0 = tile / across * ROWS, i0 = tile % across * COLUMNS;
        real sums[OWN_ROWS][OWN_COLUMNS] = {};
        for (int first_k = 0; first_k < depth; first_k += TILE_K) {
            __syncthreads();
            fetch(samples, ROWS, in, j0, ny, first_k, depth);
            fetch(neurons, COLUMNS, weights, i0, nx, first_k, depth);
            __syncthreads();
            for (int k = 0; k < min((int)TILE_K, depth - first_k); k++) {
                const real left = neurons[lane * PITCH + k];
                const real right = neurons[(lane + WARP) * PITCH + k];
                for (int r = 0; r < OWN_ROWS; r++) {
                    const real value = samples[(warp + r * WARPS) * PITCH + k];
                    sums[r][0] += value * left;
                    sums[r][1] += value * right;
                }
            }
        }
        for (int r = 0; r < OWN_ROWS; r++)
            for (int c = 0; c < OWN_COLUMNS; c++) {
                const int j = j0 + warp + r * WARPS, i = i0 + lane + c * WARP;
                if (j >= ny || i >= nx)
                    continue;
                const real z = CLASS_GAIN * sums[r][c] + bias[i];
                out[(size_t)j * nx + i] = z < 0 ? CLASS_SLOPE * z : z;
            }
    }
}

void apply_layer(real *out, const real *in, const real *weights, const real *bias, int nx, int ny,
                 int depth) {
    int multiprocessors = 0;
    CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    const size_t bytes = (ROWS + COLUMNS) * PITCH * sizeof(real);
    layer<<<4 * multiprocessors, THREADS, bytes>>>(out, in, weights, bias, nx, ny, depth);
    CHECK_LAUNCH();
}
