// Fields in host memory.
#pragma once

#include <stddef.h>

#include "common/harness/base/real.h"

typedef struct {
    size_t nx, ny;
    size_t nz; // zero unless it is a volume
} Size;

typedef enum { PLATE_ONLY, VOLUME_ONLY, PLATE_OR_VOLUME } Dimensionality;

static inline size_t size_rows(Size size) {
    return size.nz ? size.ny * size.nz : size.ny;
}

// Each lasts until its next call.
const char *size_text(Size size);                             // as --size takes it
const char *place_text(Size size, size_t row, size_t column); // with its plane, in a volume

// ny rows of nx values, row after row. Row 0 is at y = 0. A volume is stored plane after plane, and
// its ny counts the rows of them all.
typedef struct {
    size_t nx, ny;
    real *values;
    size_t planes; // zero unless it is a volume
} Field;

#define AT(field, j, i) ((field).values[(size_t)(j) * (field).nx + (i)])

Field field_of_size(Size size); // all zero

// How a chapter spells that for a plate.
static inline Field field_create(size_t nx, size_t ny) {
    const Size size = {nx, ny, 0};
    return field_of_size(size);
}

Field field_copy(Field field);
void field_free(Field *field);
void field_swap(Field *a, Field *b);

Size field_size(Field field);
size_t field_count(Field field);
size_t field_bytes(Field field);

// Each of these is NaN if any value is.
double field_sum(Field field);
double field_dot(Field a, Field b);
double field_sum_of_squares(Field field);
double field_largest_magnitude(Field field);
double field_largest_difference(Field a, Field b);
double field_squared_distance(Field a, Field b); // the sum of (a - b)^2

// A flat copy of the values whose index along x, y or z is `index`. Its rows run along the first
// of the other two axes.
typedef struct {
    char axis;
    size_t index;
} Slice;
Field field_slice(Field volume, Slice slice);

// Bilinear interpolation at a fractional row and column, which are clamped to the field.
double field_sample(Field field, double j, double i);

// The value midway between the first and last rows, columns and planes.
double field_centre(Field field);
