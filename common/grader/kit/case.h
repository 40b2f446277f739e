// One trial of an assignment: its sizes, and the arrays that go in and come out.
#pragma once

#include "common/relax.h"

#ifdef __cplusplus
extern "C" {
#endif

// An assignment uses those of these that it needs.
typedef struct {
    uint64_t seed;
    int nx, ny, nz, steps, block_x, block_y, part;
} Case;

// From words such as nx=37. What is not given is 1, and the part 0.
Case case_of(int count, char **words);

enum { MAX_ARRAYS = 6 };

typedef struct {
    int count;
    Field fields[MAX_ARRAYS];
    const char *names[MAX_ARRAYS]; // NULL for scratch space, whose final contents do not matter
} Arrays;

// Each adds an array: of values from `low` to `high`, or of NaN.
Field add_random(Arrays *arrays, Case c, const char *name, int nx, int ny, double low, double high);
Field add_blank(Arrays *arrays, const char *name, int nx, int ny);

// These carry the shapes and the values. Reading returns false if the file is not such a one.
void arrays_write(const Arrays *arrays, const char *path);
bool arrays_read(Arrays *arrays, const char *path);

// An assignment's reference.c defines both.
void make_inputs(Case c, Arrays *arrays);
void run_reference(Case c, Field *fields);

#ifdef __cplusplus
}
#endif
