// What the file formats write: a field with its place in the plane, or a whole solution.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "common/harness/fields/axis.h"
#include "common/harness/fields/state.h"
#include "common/harness/fields/view.h"
#include "common/harness/formats/palette.h"
#include "common/harness/formats/pixels.h"

typedef struct {
    const char *name;
    Field field;
    double x0, y0, dx, dy;        // value [j][i] sits at (x0 + i dx, y0 + j dy)
    double *faces[ALL_AXES];      // of the cells, if they differ. Then dx or dy is their mean
    double z0, dz;                // of a volume's planes
    const char *axis_names[AXES]; // which differ in a slice
} Sheet;

// The cells that the values stand in the middles of.
static inline Axis sheet_axis(const Sheet *sheet, int axis) {
    const Size size = field_size(sheet->field);
    const size_t cells = axis == X_AXIS ? size.nx : axis == Y_AXIS ? size.ny : size.nz;
    const double first = axis == X_AXIS ? sheet->x0 : axis == Y_AXIS ? sheet->y0 : sheet->z0;
    const double step = axis == X_AXIS ? sheet->dx : axis == Y_AXIS ? sheet->dy : sheet->dz;
    double *faces = sheet->faces[axis];
    const Axis even = {cells, first - step / 2, (double)cells * step, NULL};
    const Axis uneven = {cells, faces ? faces[0] : 0, faces ? faces[cells] - faces[0] : 0, faces};
    return faces ? uneven : even;
}

typedef struct {
    int count;
    Sheet sheets[MAX_FIELDS]; // the last has the problem's size
    View view;
    bool in_cells;      // the last sheet's values each stand for a cell, and not for a point
    Range range;        // from the darkest colour to the brightest; zeros to suit the values
    bool may_be_binary; // if it is large, in a format that has both forms
} Scene;

static inline Range scene_range(const Scene *scene) {
    return scene->range.low < scene->range.high ? scene->range : range_of(scene->view.shade);
}

// A writer need not test each write: its caller tests the stream afterwards.
typedef void SheetWriter(FILE *file, const Sheet *sheet);
typedef void SceneWriter(FILE *file, const Scene *scene);
SheetWriter write_npy, write_csv, write_dat;
SceneWriter write_png, write_svg, write_vtk;

extern const bool png_available;
