// Reading NumPy's .npy files. write_npy() is declared with the other writers, in sheet.h.
#pragma once

#include <stdio.h>

#include "common/harness/fields/field.h"

// Takes an array of floats, integers or booleans, in either byte order and in C or
// Fortran order, with the field's shape. Anything else, or a value that is not finite, ends the
// program with the reason. `ignored` is NULL, or has a byte for each value: 1 to leave it alone.
void read_npy_into(Field field, const char *path, const unsigned char *ignored);

// The same for a field that is rows `first` and on, of an array with ny rows.
void read_npy_rows(Field field, size_t first, size_t ny, const char *path,
                   const unsigned char *ignored);

// All that comes before the values. Returns its length.
size_t write_npy_header(FILE *file, Size size);

// The shape alone, so that a grid can be refused before it is read.
Size read_npy_size(const char *path, Dimensionality wanted);
