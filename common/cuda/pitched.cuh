// A field in device memory whose rows are padded. The padding holds zeros.
#pragma once

#include "common/cuda/check.cuh"
#include "common/cuda/memory.cuh"

typedef struct {
    int nx, ny;
    size_t pitch; // values from the start of one row to the start of the next
} Grid;

template <typename T>
struct Pitched {
    Grid grid;
    T *values;
};

typedef Pitched<real> DeviceField;

template <typename T = real>
static Pitched<T> pitched_zeros(size_t nx, size_t ny) {
    const Grid grid = {(int)nx, (int)ny, pitch_for(nx, sizeof(T))};
    const size_t bytes = ny * grid.pitch * sizeof(T);
    const Pitched<T> field = {grid, (T *)device_allocate(bytes)};
    CHECK(cudaMemset(field.values, 0, bytes));
    return field;
}

static inline DeviceField pitched_copy_of(Field field) {
    const DeviceField copy = pitched_zeros(field.nx, field.ny);
    upload_rows(copy.values, copy.grid.pitch, field);
    return copy;
}

static inline void download_field(Field field, DeviceField device) {
    download_rows(field, device.values, device.grid.pitch);
}
