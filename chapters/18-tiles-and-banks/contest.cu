// --transposes: each transpose on its own, against a plain copy.
#include "common/cuda/helpers.cuh"
#include "transpose.cuh"

extern "C" {
#include "common/harness/modes/contest.h"
}

typedef struct {
    Transpose *kernel;
    DeviceField out, in;
} Transposition;

static void queue_transpose(const void *context) {
    const Transposition *job = (const Transposition *)context;
    transpose(job->kernel, job->out, job->in);
}

static bool is_transpose_of(Field original, DeviceField transposed) {
    Field found = field_create(original.ny, original.nx);
    download_field(found, transposed);
    bool is_same = true;
    for (size_t j = 0; j < original.ny; j++)
        for (size_t i = 0; i < original.nx; i++)
            is_same &= AT(found, i, j) == AT(original, j, i);
    field_free(&found);
    return is_same;
}

static int time_transposes(const Options *options) {
    const char *const names[] = {"transposed", "tiled", "padded"};
    Transpose *const kernels[] = {transpose_directly, transpose_by_tiles<0>, transpose_by_tiles<1>};
    const Size size = contest_begin(options, 8192);
    Field original = contest_field(options, 0, size.nx, size.ny);
    const DeviceField in = pitched_copy_of(original);
    const double copy = device_copy_seconds(field_bytes(original));
    contest_figure("copy_ms", "ms for a plain copy", 1e3 * copy);

    for (size_t n = 0; n < COUNT_OF(kernels); n++) {
        const Transposition job = {kernels[n], pitched_zeros(size.ny, size.nx), in};
        const double seconds = device_seconds_for(queue_transpose, &job);
        const Score scores[] = {{"share_of_copy", "copy / this", copy / seconds}, {}};
        contest_entry(names[n], is_transpose_of(original, job.out), seconds, scores);
        device_free(job.out.values);
    }
    device_free(in.values);
    field_free(&original);
    return contest_end();
}

extern "C" const Mode transposes_mode = {
    {"--transposes", NULL, "time the three transposes alone, against a plain copy"},
    time_transposes,
    CONTEST_FLAGS,
};
