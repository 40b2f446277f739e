// A cooperative launch may wait for the whole grid. Each block keeps its shared memory meanwhile.
#include <cooperative_groups.h>
#include <stdio.h>

namespace cg = cooperative_groups;

enum { BLOCKS = 4, THREADS = 64, N = BLOCKS * THREADS };

__global__ void rotate(int *values, int steps) {
    __shared__ int owner;
    const cg::grid_group grid = cg::this_grid();
    const int i = grid.thread_rank();
    if (threadIdx.x == 0)
        owner = blockIdx.x;
    values[i] = i;
    for (int step = 0; step < steps; step++) {
        grid.sync(); // every value is written
        const int from_next_block = values[(i + THREADS) % grid.size()];
        grid.sync(); // every value is read
        values[i] = from_next_block;
    }
    values[i] += 1000 * owner;
}

int main() {
    int *values, host[N], steps = 3, supported;
    cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch, 0);
    cudaMalloc(&values, sizeof host);
    void *arguments[] = {&values, &steps};
    cudaLaunchCooperativeKernel((void *)rotate, BLOCKS, THREADS, arguments);
    cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
    printf("supported %d: %d %d %d\n", supported, host[0], host[THREADS], host[N - 1]);
    return cudaFree(values);
}

// prints:
// supported 1: 192 1000 3191
