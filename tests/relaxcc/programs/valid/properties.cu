// What a program can ask about the device and its kernels. Only what holds on any card is printed.
#include <stdio.h>

#define EXPECT(relation) expect(relation, #relation)

static int held;

static void expect(bool holds, const char *relation) {
    held += holds;
    if (!holds)
        printf("false: %s\n", relation);
}

__global__ void __launch_bounds__(256) reverse(float *values) {
    __shared__ float tile[256];
    tile[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

static int attribute(cudaDeviceAttr which) {
    int value = -1;
    cudaDeviceGetAttribute(&value, which, 0);
    return value;
}

int main() {
    int count, device, runtime, driver;
    cudaGetDeviceCount(&count);
    cudaSetDevice(0);
    cudaGetDevice(&device);
    cudaRuntimeGetVersion(&runtime);
    cudaDriverGetVersion(&driver);
    EXPECT(count >= 1 && device == 0);
    EXPECT(runtime >= 12000 && driver >= 12000 && CUDART_VERSION >= 12000);

    cudaDeviceProp card;
    cudaGetDeviceProperties(&card, device);
    printf("warp %d, block %d (z %d), grid %d (y %d)\n", card.warpSize, card.maxThreadsPerBlock,
           card.maxThreadsDim[2], card.maxGridSize[0], card.maxGridSize[1]);
    printf("shared %zu, constant %zu\n", card.sharedMemPerBlock, card.totalConstMem);
    EXPECT(card.name[0] != '\0' && 10 * card.major + card.minor >= 75);
    EXPECT(card.managedMemory && card.unifiedAddressing && card.canMapHostMemory);
    EXPECT(card.sharedMemPerBlockOptin > card.sharedMemPerBlock);
    EXPECT(card.multiProcessorCount == attribute(cudaDevAttrMultiProcessorCount));
    EXPECT(card.major == attribute(cudaDevAttrComputeCapabilityMajor));

    size_t available, total;
    cudaMemGetInfo(&available, &total);
    EXPECT(0 < available && available <= total);

    cudaFuncAttributes kernel;
    cudaFuncGetAttributes(&kernel, reverse);
    printf("the kernel takes %d threads\n", kernel.maxThreadsPerBlock);

    int grid, block, small, large, hungry;
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, reverse);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&small, reverse, 64, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&large, reverse, 256, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&hungry, reverse, 64, 40 * 1024);
    EXPECT(grid >= card.multiProcessorCount);
    EXPECT(block > 0 && block % 32 == 0 && block <= 256);
    EXPECT(small > large && large >= 1);
    EXPECT(256 * large <= card.maxThreadsPerMultiProcessor);
    EXPECT(small > hungry && hungry >= 1);
    printf("%d relations hold\n", held);
    return cudaGetLastError();
}

// prints:
// warp 32, block 1024 (z 64), grid 2147483647 (y 65535)
// shared 49152, constant 65536
// the kernel takes 256 threads
// 13 relations hold
