// Lines over a picture, as the data of SVG paths.
#pragma once

#include "common/harness/formats/sheet.h"

// Where the domain is drawn. On the page, y runs downward.
typedef struct {
    Axis axes[2];
    double left, top, width, height;
} Plot;

static inline double page_x(const Plot *plot, double x) {
    return plot->left + plot->width * (x - plot->axes[X_AXIS].start) / plot->axes[X_AXIS].length;
}

static inline double page_y(const Plot *plot, double y) {
    return plot->top +
           plot->height * (1 - (y - plot->axes[Y_AXIS].start) / plot->axes[Y_AXIS].length);
}

// Where the field has this value. It stops at a cell that is NaN.
void trace_contour(FILE *file, const Plot *plot, Field field, double level);

// The faces between cells whose values differ.
void trace_borders(FILE *file, const Plot *plot, Field field);
