// What a picture, a map or a viewer shows of a solution. Only `shade` is sure to have values.
#pragma once

#include "common/harness/fields/field.h"

typedef struct {
    Field shade;        // what is coloured. It has the problem's size
    Field lines;        // a stream function at the cells' corners, whose contours are drawn
    Field velocity[2];  // in x and y, where the shade's values are
    Field heat_flux[3]; // likewise, and in z if it is a volume
    Field material;     // a whole number for each
} View;

static inline void view_free(View *view) {
    field_free(&view->shade);
    field_free(&view->lines);
    field_free(&view->velocity[0]);
    field_free(&view->velocity[1]);
    field_free(&view->heat_flux[0]);
    field_free(&view->heat_flux[1]);
    field_free(&view->heat_flux[2]);
    field_free(&view->material);
}
