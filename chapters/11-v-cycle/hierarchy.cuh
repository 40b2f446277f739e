// The levels in device memory, and a launch for each kernel.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/cuda/pitched.cuh"
#include "smooth.cuh"
#include "transfer.cuh"

enum { MAX_LEVELS = 31, MOST_SUMMING_BLOCKS_Y = 256 };

// levels[0] is the finest, and each has half the intervals of the one before.
typedef struct {
    int count;
    Level levels[MAX_LEVELS];
    dim3 block;
    double *total;
} Hierarchy;

// Builds the levels from the problem's own down to `coarsest` points a side.
static Hierarchy hierarchy_create(const Problem *problem, const Settings *settings, Field start,
                                  int coarsest) {
    Hierarchy h = {};
    real h2 = problem->dx * problem->dx;
    for (int n = (int)problem->nx; n >= coarsest; n = n / 2 + 1, h2 *= 4) {
        const DeviceField u = pitched_zeros(n, n), f = pitched_zeros(n, n);
        real *const r = n > coarsest ? pitched_zeros(n, n).values : NULL;
        const Level level = {n, u.grid.pitch, h2, u.values, f.values, r};
        h.levels[h.count++] = level;
    }
    upload_rows(h.levels[0].u, h.levels[0].pitch, start);
    if (problem->source.values)
        upload_rows(h.levels[0].f, h.levels[0].pitch, problem->source);
    h.block = block_of(settings);
    h.total = (double *)device_allocate(sizeof(double));
    return h;
}

static void download_and_free(Field answer, const Hierarchy *h) {
    download_rows(answer, h->levels[0].u, h->levels[0].pitch);
    for (int l = 0; l < h->count; l++) {
        device_free(h->levels[l].u);
        device_free(h->levels[l].f);
        device_free(h->levels[l].r);
    }
    device_free(h->total);
}

static dim3 blocks_for(const Hierarchy *h, Level level) {
    return grid_for(level.n, level.n, h->block, MAX_GRID_Y);
}

static void smooth(const Hierarchy *h, Level level, long sweeps, real omega) {
    const dim3 blocks = grid_for(level.n / 2, level.n, h->block, MAX_GRID_Y);
    for (long sweep = 0; sweep < sweeps; sweep++)
        for (int colour = RED; colour <= BLACK; colour++)
            relax_colour<<<blocks, h->block>>>(level, colour, omega);
    CHECK_LAUNCH();
}

// Sets the coarse level the task of finding the fine level's error, starting from zero.
static void restrict_residual(const Hierarchy *h, Level fine, Level coarse) {
    compute_residual<<<blocks_for(h, fine), h->block>>>(fine);
    restrict_to<<<blocks_for(h, coarse), h->block>>>(coarse, fine.r, fine.pitch);
    CHECK_LAUNCH();
    CHECK(cudaMemsetAsync(coarse.u, 0, coarse.n * coarse.pitch * sizeof(real)));
}

static void correct(const Hierarchy *h, Level fine, Level coarse) {
    prolong_and_add<<<blocks_for(h, fine), h->block>>>(fine, coarse);
    CHECK_LAUNCH();
}

static double measure_residual(const Hierarchy *h, const Problem *problem) {
    const Level level = h->levels[0];
    const dim3 blocks = grid_for(level.n, level.n, h->block, MOST_SUMMING_BLOCKS_Y);
    double sum = 0;
    CHECK(cudaMemsetAsync(h->total, 0, sizeof(double)));
    sum_residual<<<blocks, h->block>>>(level, problem->norm.power, h->total);
    CHECK_LAUNCH();
    copy_to_host(&sum, h->total, sizeof sum);
    return residual_measure(problem, sum);
}
