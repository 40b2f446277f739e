// A rank's strip of a grid, and the exchange that keeps the rows on either side of it up to date.
#pragma once

#include "common/cuda/helpers.cuh"
#include "ranks.h"

// Rows have their numbers in the whole grid. The arrays start at row `base`.
typedef struct {
    int nx, first, end, base; // this rank owns rows first to end - 1
    size_t pitch;
} Strip;

static inline __host__ __device__ size_t row_start(Strip strip, int j) {
    return (j - strip.base) * strip.pitch;
}

static inline Strip strip_create(int nx, int first, int end) {
    const Strip strip = {nx, first, end, first - 1, pitch_for(nx, sizeof(real))};
    return strip;
}

static inline Strip strip_of(const Problem *problem) {
    return strip_create(problem->nx, problem->first_row + 1,
                        problem->first_row + problem->rows - 1);
}

static inline real *strip_zeros(Strip strip) {
    return device_zeros(row_start(strip, strip.end + 1));
}

// Rows on their way through the host. Index 0 is for the rank below, and 1 for the one above.
typedef struct {
    bool direct; // MPI takes device memory, and these are not needed
    real *sent[2], *received[2];
} Halo;

static inline Halo halo_create(size_t nx, bool direct) {
    real *rows = (real *)page_locked_allocate(4 * nx * sizeof(real));
    const Halo halo = {direct, {rows, rows + nx}, {rows + 2 * nx, rows + 3 * nx}};
    return halo;
}

static inline void halo_free(Halo halo) {
    page_locked_free(halo.sent[0]);
}

static inline bool has_neighbour(int side) {
    return side == 0 ? ranks.rank > 0 : ranks.rank + 1 < ranks.size;
}

// Sends the strip's outermost rows, once the stream has finished them, and queues the arrival of
// the neighbours' on the same stream.
static inline void exchange(const Halo *halo, real *array, Strip strip, cudaStream_t stream) {
    if (ranks.size == 1)
        return;
    real *const own[2] = {&array[row_start(strip, strip.first)],
                          &array[row_start(strip, strip.end - 1)]};
    real *const beyond[2] = {own[0] - strip.pitch, own[1] + strip.pitch};
    const size_t bytes = strip.nx * sizeof(real);
    for (int side = 0; side < 2; side++)
        if (!halo->direct && has_neighbour(side))
            CHECK(cudaMemcpyAsync(halo->sent[side], own[side], bytes, cudaMemcpyDeviceToHost,
                                  stream));
    CHECK(cudaStreamSynchronize(stream)); // MPI knows nothing of streams
    swap_rows(halo->direct ? own : halo->sent, halo->direct ? beyond : halo->received, strip.nx);
    for (int side = 0; side < 2; side++)
        if (!halo->direct && has_neighbour(side))
            CHECK(cudaMemcpyAsync(beyond[side], halo->received[side], bytes, cudaMemcpyHostToDevice,
                                  stream));
}
