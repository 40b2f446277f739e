// Several processes that share a grid of points. Each owns a strip of its inner rows, and holds one
// more row on either side, so that its fields look like those of a small grid with a boundary.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/harness/fields/field.h"

// Every member must make the same calls in the same order.
typedef struct {
    int rank, size;
    int device;             // which of its machine's this member uses
    int on_host, on_device; // how many members share that machine, and that device
    void (*sum)(double *values, int count);
    double (*largest)(double magnitude); // keeps NaN
    // Writes the members' strips as one .npy file of ny rows, as output_write() would.
    bool (*write_npy)(const char *path, Field strip, size_t ny);
} Team;

// The first row that a member owns. For a rank equal to the size, the top edge.
static inline size_t first_owned_row(size_t ny, int rank, int size) {
    return 1 + (ny - 2) * (size_t)rank / (size_t)size;
}

// A team of NULL is one process, alone.
static inline size_t rows_held(const Team *team, size_t ny) {
    return team ? 2 + first_owned_row(ny, team->rank + 1, team->size) -
                      first_owned_row(ny, team->rank, team->size)
                : ny;
}

static inline double team_sum(const Team *team, double value) {
    if (team)
        team->sum(&value, 1);
    return value;
}

static inline double team_largest(const Team *team, double magnitude) {
    return team ? team->largest(magnitude) : magnitude;
}
