// The levels. The large ones are shared out in strips, and every rank has the small ones whole.
#pragma once

#include "multigrid.cuh"

enum { MAX_LEVELS = 31, LARGEST_WHOLE = 65 };

typedef struct {
    int count, in_strips; // levels in all, and how many of the finest are in strips
    Level levels[MAX_LEVELS];
    int *first; // the rows of the first whole level that each rank restricts to
    Halo halo;
    dim3 block;
    double *total;
} Hierarchy;

// A coarse row goes to the rank that owns the fine row in the same place. Returns whether all get
// one.
static bool halve_rows(int *first) {
    bool all = true;
    for (int rank = 0; rank <= ranks.size; rank++) {
        first[rank] = (first[rank] + 1) / 2;
        all &= rank == 0 || first[rank] > first[rank - 1];
    }
    return all;
}

static Hierarchy hierarchy_create(const Problem *problem, const Settings *settings, Field start) {
    Hierarchy h = {};
    h.first = first_rows(problem->ny);
    bool split = true;
    real h2 = problem->dx * problem->dx;
    for (int n = (int)problem->nx; n >= 3; n = n / 2 + 1, h2 *= 4) {
        split = split && (h.count == 0 || (halve_rows(h.first) && n > LARGEST_WHOLE));
        const Strip strip = split ? strip_create(n, h.first[ranks.rank], h.first[ranks.rank + 1])
                                  : strip_create(n, 1, n - 1);
        const Level level = {strip, h2, strip_zeros(strip), strip_zeros(strip), strip_zeros(strip)};
        h.levels[h.count++] = level;
        h.in_strips += split;
    }
    upload_rows(h.levels[0].u, h.levels[0].strip.pitch, start);
    if (problem->source.values)
        upload_rows(h.levels[0].f, h.levels[0].strip.pitch, problem->source);
    h.halo = halo_create(problem->nx, goes_direct(settings));
    h.block = block_of(settings);
    h.total = device_zeros(1);
    return h;
}

static void download_and_free(Field answer, const Hierarchy *h) {
    download_rows(answer, h->levels[0].u, h->levels[0].strip.pitch);
    for (int l = 0; l < h->count; l++) {
        device_free(h->levels[l].u);
        device_free(h->levels[l].f);
        device_free(h->levels[l].r);
    }
    device_free(h->total);
    halo_free(h->halo);
    free(h->first);
}
