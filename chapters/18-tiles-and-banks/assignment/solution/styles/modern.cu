// Modern style: neighbours come by shuffles, and the tile is swizzled and not padded.
#include "../../task.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

namespace {

enum class Direction { CLOCKWISE, ANTICLOCKWISE };
constexpr int kSide = 32, kWarps = 8;
constexpr real kWeight = CLASS_WEIGHT;

struct Tile {
    real values[kSide][kSide];

    __device__ real &operator()(int row, int column) {
        return values[row][row ^ column];
    }
};

template <Direction Way>
__global__ void __launch_bounds__(kSide *kWarps)
    rotate(real *__restrict__ out, const real *__restrict__ in, int nx, int ny) {
    __shared__ Tile tile;
    const auto block = cg::this_thread_block();
    const auto warp = cg::tiled_partition<kSide>(block);
    const int lane = warp.thread_rank();
    const int i0 = blockIdx.x * kSide, j0 = blockIdx.y * kSide;

#pragma unroll
    for (int step = 0; step < kSide; step += kWarps) {
        const int r = step + threadIdx.y;
        const auto cell = [&](int i) {
            return in[size_t(min(j0 + r, ny - 1)) * nx + min(max(i, 0), nx - 1)];
        };
        const real own = cell(i0 + lane);
        real west = warp.shfl_up(own, 1), east = warp.shfl_down(own, 1);
        if (lane == 0)
            west = cell(i0 - 1);
        if (lane == kSide - 1)
            east = cell(i0 + kSide);
        tile(r, lane) = fma(kWeight, west + east - 2 * own, own);
    }
    block.sync();

    const int j = j0 + lane;
    for (int c = threadIdx.y; c < kSide && i0 + c < nx && j < ny; c += kWarps) {
        if constexpr (Way == Direction::CLOCKWISE)
            out[size_t(nx - 1 - i0 - c) * ny + j] = tile(lane, c);
        else
            out[size_t(i0 + c) * ny + ny - 1 - j] = tile(lane, c);
    }
}

} // namespace

void turn_picture(real *out, const real *in, int nx, int ny) {
    const dim3 grid(divide_up(nx, kSide), divide_up(ny, kSide));
    rotate<Direction::CLASS_TURN><<<grid, dim3(kSide, kWarps)>>>(out, in, nx, ny);
    CHECK_LAUNCH();
}
