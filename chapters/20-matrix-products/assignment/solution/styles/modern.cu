// Modern style: large tiles that are transposed as they are loaded, two buffers with one barrier
// for each step in k, and the activation passed in as a functor.
#include "../../task.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

namespace {

constexpr int kTile = 128, kTileK = 8, kOwn = 8, kSide = kTile / kOwn, kThreads = kSide * kSide;

struct Matrix {
    const real *values;
    int rows, depth;

    __device__ real operator()(int row, int k) const {
        return row < rows && k < depth ? __ldg(&values[size_t(row) * depth + k]) : 0;
    }
};

struct Tile {
    real values[kTileK][kTile + 2];

    __device__ void load(const Matrix &matrix, int first_row, int first_k) {
#pragma unroll
        for (int pass = 0; pass < kTile * kTileK / kThreads; pass++) {
            const int n = pass * kThreads + threadIdx.x;
            values[n % kTileK][n / kTileK] = matrix(first_row + n / kTileK, first_k + n % kTileK);
        }
    }
};

struct LeakyRelu {
    const real *bias;

    __device__ real operator()(real sum, int column) const {
        const real z = fma(CLASS_GAIN, sum, bias[column]);
        return z > 0 ? z : CLASS_SLOPE * z;
    }
};

template <typename Epilogue>
__global__ void __launch_bounds__(kThreads)
    multiply(real *__restrict__ out, Matrix a, Matrix b, Epilogue epilogue) {
    __shared__ Tile a_tiles[2], b_tiles[2];
    const auto block = cg::this_thread_block();
    const int x = threadIdx.x % kSide, y = threadIdx.x / kSide;
    const int row0 = blockIdx.y * kTile, column0 = blockIdx.x * kTile;
    real sums[kOwn][kOwn] = {};
    for (int k0 = 0, now = 0; k0 < a.depth; k0 += kTileK, now ^= 1) {
        a_tiles[now].load(a, row0, k0);
        b_tiles[now].load(b, column0, k0);
        block.sync();
        for (int k = 0; k < kTileK; k++) {
            const real *a_row = a_tiles[now].values[k], *b_row = b_tiles[now].values[k];
#pragma unroll
            for (int r = 0; r < kOwn; r++)
#pragma unroll
                for (int c = 0; c < kOwn; c++)
                    sums[r][c] = fma(a_row[y + r * kSide], b_row[x + c * kSide], sums[r][c]);
        }
    }
#pragma unroll
    for (int r = 0; r < kOwn; r++)
#pragma unroll
        for (int c = 0; c < kOwn; c++) {
            const int row = row0 + y + r * kSide, column = column0 + x + c * kSide;
            if (row < a.rows && column < b.rows)
                out[size_t(row) * b.rows + column] = epilogue(sums[r][c], column);
        }
}

} // namespace

void apply_layer(real *out, const real *in, const real *weights, const real *bias, int nx, int ny,
                 int depth) {
    const dim3 grid(divide_up(nx, kTile), divide_up(ny, kTile));
    multiply<<<grid, kThreads>>>(out, Matrix{in, ny, depth}, Matrix{weights, nx, depth},
                                 LeakyRelu{bias});
    CHECK_LAUNCH();
}
