#include "common/cuda/helpers.cuh"

void cuda_fail(cudaError_t error, const char *call, const char *file, int line) {
    if (error == cudaErrorMemoryAllocation)
        fail(EXIT_SYSTEM, "the device is out of memory; use a smaller --size");
    fail(EXIT_SYSTEM,
         "%s:%d: %s: %s. The fault may lie in an earlier launch; make sanitizeNN, with this "
         "chapter's number, looks for it",
         file, line, call, cudaGetErrorString(error));
}

void *device_allocate(size_t bytes) {
    void *memory = NULL;
    CHECK(cudaMalloc(&memory, bytes));
    return memory;
}

real *device_zeros(size_t count) {
    real *zeros = (real *)device_allocate(count * sizeof(real));
    CHECK(cudaMemset(zeros, 0, count * sizeof(real)));
    return zeros;
}

void device_free(void *memory) {
    CHECK(cudaFree(memory));
}

void copy_to_device(void *device, const void *host, size_t bytes) {
    CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
}

void copy_to_host(void *host, const void *device, size_t bytes) {
    CHECK(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
}

real *device_copy_of(Field field) {
    real *copy = (real *)device_allocate(field_bytes(field));
    copy_to_device(copy, field.values, field_bytes(field));
    return copy;
}

void upload_rows(real *device, size_t row_stride, Field field) {
    const size_t row_bytes = field.nx * sizeof(real);
    CHECK(cudaMemcpy2D(device, row_stride * sizeof(real), field.values, row_bytes, row_bytes,
                       field.ny, cudaMemcpyHostToDevice));
}

void download_rows(Field field, const real *device, size_t row_stride) {
    const size_t row_bytes = field.nx * sizeof(real);
    CHECK(cudaMemcpy2D(field.values, row_bytes, device, row_stride * sizeof(real), row_bytes,
                       field.ny, cudaMemcpyDeviceToHost));
}

void *page_locked_allocate(size_t bytes) {
    void *memory = NULL;
    CHECK(cudaMallocHost(&memory, bytes));
    return memory;
}

void page_locked_free(void *memory) {
    CHECK(cudaFreeHost(memory));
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
