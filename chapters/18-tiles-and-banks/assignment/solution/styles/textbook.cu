// Textbook style: a thread for each cell of a small tile, whose edge threads also load the halo.
#include "../../task.h"

#define TILE_DIM 16

enum Direction { CLOCKWISE, ANTICLOCKWISE };

__global__ void rotateKernel(double *out, const double *in, int width, int height,
                             Direction direction) {
    __shared__ double tile[TILE_DIM][TILE_DIM + 3];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * TILE_DIM + tx;
    int row = blockIdx.y * TILE_DIM + ty;
    if (row < height && col < width) {
        double value = in[row * width + col];
        tile[ty][tx + 1] = value;
        if (tx == 0)
            tile[ty][0] = col > 0 ? in[row * width + col - 1] : value;
        if (col == width - 1)
            tile[ty][tx + 2] = value;
        else if (tx == TILE_DIM - 1)
            tile[ty][tx + 2] = in[row * width + col + 1];
    }
    __syncthreads();

    col = blockIdx.x * TILE_DIM + ty;
    row = blockIdx.y * TILE_DIM + tx;
    if (row < height && col < width) {
        int outRow = direction == CLOCKWISE ? width - 1 - col : col;
        int outCol = direction == CLOCKWISE ? row : height - 1 - row;
        double weight = CLASS_WEIGHT;
        out[outRow * height + outCol] =
            (1 - 2 * weight) * tile[tx][ty + 1] + weight * (tile[tx][ty] + tile[tx][ty + 2]);
    }
}

void turn_picture(double *out, const double *in, int nx, int ny) {
    dim3 dimBlock(TILE_DIM, TILE_DIM);
    dim3 dimGrid((nx + TILE_DIM - 1) / TILE_DIM, (ny + TILE_DIM - 1) / TILE_DIM);
    rotateKernel<<<dimGrid, dimBlock>>>(out, in, nx, ny, CLASS_TURN);
    cudaDeviceSynchronize();
}
