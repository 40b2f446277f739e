// What the file formats write: a field with its place in space, or a whole solution.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "common/harness/fields/mesh.h"
#include "common/harness/fields/view.h"
#include "common/harness/formats/palette.h"
#include "common/harness/formats/pixels.h"

typedef struct {
    const char *name;
    Field field;
    Mesh mesh;                 // of cells that the values stand in the middles of
    const char *axis_names[2]; // across and up, which differ in a slice
} Sheet;

typedef struct {
    Sheet sheet; // the field that has the problem's size
    View view;
    bool in_cells;      // the sheet's values each stand for a cell, and not for a point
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
