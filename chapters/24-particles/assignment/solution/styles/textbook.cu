// Textbook style: each block takes one contiguous section, and flushes only the bins that it used.
#include "../../task.h"

#define BLOCK_SIZE 512
#define COARSE_FACTOR 4
#define MAX_SHARED_BYTES 49152

__device__ void addParticle(double *bins, int numBins, double position) {
    double s = position / CLASS_LENGTH * numBins;
    int j = (int)floor(s + 0.5);
    double d = s - j;
    double weights[3] = {0.5 * (0.5 - d) * (0.5 - d), 0.75 - d * d, 0.5 * (0.5 + d) * (0.5 + d)};
    for (int k = 0; k < 3; k++)
        atomicAdd(&bins[(j + k - 1 + numBins) % numBins], CLASS_CHARGE * weights[k]);
}

__global__ void globalKernel(double *charge, int numBins, const double *x, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        addParticle(charge, numBins, x[i]);
}

__global__ void privateKernel(double *charge, int numBins, const double *x, int n) {
    extern __shared__ double bins_s[];
    for (int bin = threadIdx.x; bin < numBins; bin += BLOCK_SIZE)
        bins_s[bin] = 0.0;
    __syncthreads();
    for (int c = 0; c < COARSE_FACTOR; c++) {
        int i = (blockIdx.x * COARSE_FACTOR + c) * BLOCK_SIZE + threadIdx.x;
        if (i < n)
            addParticle(bins_s, numBins, x[i]);
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < numBins; bin += BLOCK_SIZE)
        if (bins_s[bin] != 0.0)
            atomicAdd(&charge[bin], bins_s[bin]);
}

void deposit(double *charge, int points, const double *x, int count) {
    size_t size = points * sizeof(double);
    int section = BLOCK_SIZE * COARSE_FACTOR;
    cudaMemset(charge, 0, size);
    if (size <= MAX_SHARED_BYTES)
        privateKernel<<<(count + section - 1) / section, BLOCK_SIZE, size>>>(charge, points, x,
                                                                             count);
    else
        globalKernel<<<(count + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(charge, points, x,
                                                                            count);
    cudaDeviceSynchronize();
}
