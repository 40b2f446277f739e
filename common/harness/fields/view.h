// What a picture, a map or a viewer shows of a solution. Only `shade` is sure to have values.
#pragma once

#include "common/harness/fields/mesh.h"

typedef struct {
    Field shade;      // what is coloured. It has the problem's size, unless it has a mesh
    const char *name; // of the shade, if that is not the problem's main field
    Mesh mesh;        // of the shade, if that is a plot of something other than space
    const char *axis_names[2];
    Field lines; // a stream function at the cells' corners, whose contours are drawn
    Field velocity[AXES], heat_flux[AXES]; // where the shade's values are. A plate has none in z
    Field material;                        // a whole number for each
} View;

static inline void view_free(View *view) {
    field_free(&view->shade);
    field_free(&view->lines);
    for (int axis = 0; axis < AXES; axis++) {
        field_free(&view->velocity[axis]);
        field_free(&view->heat_flux[axis]);
    }
    field_free(&view->material);
}
