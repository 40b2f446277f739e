// A field with its name and its place in the plane: what the file formats write.
#pragma once

#include <stdio.h>

#include "common/problems/problem.h"

typedef struct {
    const char *name;
    Field field;
    double x0, y0, dx, dy; // value [j][i] sits at (x0 + i dx, y0 + j dy)
} Sheet;

// A writer need not test each write: its caller tests the stream afterwards.
typedef void SheetWriter(FILE *file, const Sheet *sheet);
SheetWriter write_npy, write_png, write_vtk, write_csv, write_dat;

extern const bool png_available;
