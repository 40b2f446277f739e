// Strided style: a few flat blocks stride over the tiles of `out`, and their threads over a tile.
#include "../../task.h"

enum { CLOCKWISE, ANTICLOCKWISE, DIRECTION = CLASS_TURN };
enum { SIDE = 32, WIDTH = SIDE + 2, PITCH = WIDTH + 1, THREADS = 256 };

// Row r of the tile is what will be column r of a tile of `out`, with a neighbour at each end.
__device__ void load_tile(real *tile, const real *in, int out_row, int out_column, int nx, int ny) {
    for (int n = threadIdx.x; n < SIDE * WIDTH; n += blockDim.x) {
        const int r = n / WIDTH, c = n % WIDTH;
        const int across = out_column + r, along = min(max(out_row + c - 1, 0), nx - 1);
        const int j = DIRECTION == CLOCKWISE ? across : ny - 1 - across;
        const int i = DIRECTION == CLOCKWISE ? nx - 1 - along : along;
        if (across < ny)
            tile[r * PITCH + c] = in[(size_t)j * nx + i];
    }
}

__global__ void rotate(real *out, const real *in, int nx, int ny) {
    extern __shared__ real tile[];
    const int tiles_across = (ny + SIDE - 1) / SIDE, tiles_up = (nx + SIDE - 1) / SIDE;
    for (int t = blockIdx.x; t < tiles_across * tiles_up; t += gridDim.x) {
        const int out_row = t / tiles_across * SIDE, out_column = t % tiles_across * SIDE;
        load_tile(tile, in, out_row, out_column, nx, ny);
        __syncthreads();
        for (int n = threadIdx.x; n < SIDE * SIDE; n += blockDim.x) {
            const int row = out_row + n / SIDE, column = out_column + n % SIDE;
            const real *own = &tile[n % SIDE * PITCH + n / SIDE + 1];
            if (row < nx && column < ny)
                out[(size_t)row * ny + column] =
                    own[0] + CLASS_WEIGHT * (own[-1] + own[1] - 2 * own[0]);
        }
        __syncthreads();
    }
}

void turn_picture(real *out, const real *in, int nx, int ny) {
    int multiprocessors = 0;
    CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    rotate<<<8 * multiprocessors, THREADS, SIDE * PITCH * sizeof(real)>>>(out, in, nx, ny);
    CHECK_LAUNCH();
}
