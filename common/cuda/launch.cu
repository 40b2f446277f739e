#include "common/cuda/launch.cuh"

#include "common/cuda/check.cuh"

extern "C" {
#include "common/harness/device/backend.h"
}

void begin_graph(cudaStream_t stream) {
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
}

cudaGraphExec_t end_graph(cudaStream_t stream) {
    cudaGraph_t recording = NULL;
    cudaGraphExec_t graph = NULL;
    CHECK(cudaStreamEndCapture(stream, &recording));
    CHECK(cudaGraphInstantiate(&graph, recording, 0)); // works out once how to launch it all
    CHECK(cudaGraphUpload(graph, stream));
    CHECK(cudaGraphDestroy(recording));
    return graph;
}

int resident_blocks(const void *kernel, int threads) {
    // So few that even on a laptop's small grids each thread has several cells, as it would on a
    // GPU.
    if (!backend_is_gpu)
        return threads > WARP ? 16 : 4;
    int device = 0, multiprocessors = 0, blocks_each = 0;
    CHECK(cudaGetDevice(&device));
    CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, kernel, threads, 0));
    return multiprocessors * blocks_each;
}
