// The levels in device memory. Those that hold a solution are in double; those that hold a
// correction are of the type C.
#pragma once

#include "common/cuda/helpers.cuh"
#include "common/cuda/pitched.cuh"
#include "level.cuh"

enum { MAX_LEVELS = 32 };

// Index 0 is the problem's own grid. Full multigrid alone needs solutions on the others.
template <typename C>
struct Hierarchy {
    Level<real> solutions[MAX_LEVELS];
    real *spares[MAX_LEVELS]; // a second u for each solution
    Level<C> corrections[MAX_LEVELS];
    real omega;
    int power;
    double *total, *host_total;
    cudaStream_t stream;
};

template <typename T>
static Level<T> level_create(int n, double h2) {
    const Pitched<T> u = pitched_zeros<T>(n, n), f = pitched_zeros<T>(n, n);
    const Level<T> level = {n, u.grid.pitch, (T)h2, u.values, f.values};
    return level;
}

// The corrections go down to 2x2, which is all boundary and stays zero. With that, 3x3 is a level
// like any other.
template <typename C>
static Hierarchy<C> hierarchy_create(const Problem *problem, const Settings *settings, Field start,
                                     bool full) {
    Hierarchy<C> h = {};
    double h2 = problem->dx * problem->dx;
    for (int l = 0, n = (int)problem->nx; n >= 3; l++, n = n / 2 + 1, h2 *= 4) {
        if (l == 0 || full) {
            h.solutions[l] = level_create<real>(n, h2);
            h.spares[l] = pitched_zeros(n, n).values;
        }
        h.corrections[l + 1] = level_create<C>(n / 2 + 1, 4 * h2);
    }
    upload_rows(h.solutions[0].u, h.solutions[0].pitch, start);
    if (problem->source.values)
        upload_rows(h.solutions[0].f, h.solutions[0].pitch, problem->source);
    h.omega = settings->omega;
    h.power = problem->norm.power;
    h.total = device_zeros(1);
    h.host_total = (double *)page_locked_allocate(sizeof(double));
    CHECK(cudaStreamCreate(&h.stream));
    return h;
}

template <typename C>
static void hierarchy_free(const Hierarchy<C> *h) {
    for (int l = 0; l < MAX_LEVELS; l++) {
        void *const arrays[] = {h->solutions[l].u, h->solutions[l].f, h->spares[l],
                                h->corrections[l].u, h->corrections[l].f};
        for (size_t a = 0; a < COUNT_OF(arrays); a++)
            device_free(arrays[a]);
    }
    device_free(h->total);
    page_locked_free(h->host_total);
    CHECK(cudaStreamDestroy(h->stream));
}
