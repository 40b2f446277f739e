// Device memory, and copies to and from it.
#pragma once

#include "common/cuda/kernel.cuh"

extern "C" {
#include "common/harness/fields/field.h"
}

void *device_allocate(size_t bytes);
real *device_zeros(size_t count);
void device_free(void *memory);

void copy_to_device(void *device, const void *host, size_t bytes);
void copy_to_host(void *host, const void *device, size_t bytes);

// Allocates device memory for a field, and copies it there.
real *device_copy_of(Field field);

// Every row starts on a multiple of 128 bytes, as an allocation itself does.
static inline size_t pitch_for(size_t nx, size_t value_bytes) {
    return round_up(nx, 128 / value_bytes);
}

// Copies of a field whose rows start `row_stride` values apart on the device.
void upload_rows(real *device, size_t row_stride, Field field);
void download_rows(Field field, const real *device, size_t row_stride);

// Host memory that the device can copy to and from while the host gets on with something else.
void *page_locked_allocate(size_t bytes);
void page_locked_free(void *memory);

static inline void swap_pointers(real **a, real **b) {
    real *const first = *a;
    *a = *b;
    *b = first;
}
