#include "common/cuda/memory.cuh"

#include "common/cuda/check.cuh"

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
