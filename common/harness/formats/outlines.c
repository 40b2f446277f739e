#include "common/harness/formats/outlines.h"

#include <math.h>

// A finer grid than the page can show is thinned, to keep the file small.
enum { MOST_STRIPS = 600 };

static size_t strips_of(Axis axis) {
    return axis.cells < MOST_STRIPS ? axis.cells : MOST_STRIPS;
}

static size_t first_cell(Axis axis, size_t strip) {
    return strip * axis.cells / strips_of(axis);
}

// A contour runs between nodes: a cell's centre in each strip, and one more at each end.
typedef struct {
    size_t cell;
    double at;
} Node;

static Node node_of(Axis axis, size_t n) {
    if (n == 0)
        return (Node){0, axis.start};
    if (n > strips_of(axis))
        return (Node){axis.cells - 1, axis.start + axis.length};
    const size_t cell = first_cell(axis, n - 1);
    return (Node){cell, axis_at(axis, (double)cell + 0.5)};
}

// The level crosses an even number of a square's sides, and we join the crossings in pairs.
static void trace_square(FILE *file, const Plot *plot, Field field, double level, size_t row,
                         size_t column) {
    Node x[4], y[4];
    double above[4];
    for (size_t c = 0; c < 4; c++) {
        x[c] = node_of(plot->axes[X_AXIS], column + (c == 1 || c == 2));
        y[c] = node_of(plot->axes[Y_AXIS], row + (c >= 2));
        above[c] = AT(field, y[c].cell, x[c].cell) - level;
        if (isnan(above[c]))
            return;
    }
    int crossings = 0;
    for (int c = 0; c < 4; c++) {
        const int next = (c + 1) % 4;
        if ((above[c] > 0) == (above[next] > 0))
            continue;
        const double share = above[c] / (above[c] - above[next]);
        fprintf(file, "%c%.1f %.1f", crossings++ % 2 ? 'L' : 'M',
                page_x(plot, x[c].at + share * (x[next].at - x[c].at)),
                page_y(plot, y[c].at + share * (y[next].at - y[c].at)));
    }
}

void trace_contour(FILE *file, const Plot *plot, Field field, double level) {
    for (size_t row = 0; row <= strips_of(plot->axes[Y_AXIS]); row++)
        for (size_t column = 0; column <= strips_of(plot->axes[X_AXIS]); column++)
            trace_square(file, plot, field, level, row, column);
}

// The field's value in a strip of one axis, at a strip of the other.
static double value_in(const Plot *plot, Field field, int axis, size_t strip, size_t other) {
    const size_t own = first_cell(plot->axes[axis], strip);
    const size_t across = first_cell(plot->axes[!axis], other);
    return axis == X_AXIS ? AT(field, across, own) : AT(field, own, across);
}

static void add_point(FILE *file, const Plot *plot, char command, size_t column, size_t row) {
    const Axis x = plot->axes[X_AXIS], y = plot->axes[Y_AXIS];
    fprintf(file, "%c%.1f %.1f", command, page_x(plot, axis_at(x, (double)first_cell(x, column))),
            page_y(plot, axis_at(y, (double)first_cell(y, row))));
}

// Along the line before one strip. Each unbroken stretch of border is one stroke.
static void trace_line(FILE *file, const Plot *plot, Field field, int axis, size_t strip) {
    const size_t count = strips_of(plot->axes[!axis]);
    bool drawing = false;
    for (size_t other = 0; other <= count; other++) {
        const bool differs = other < count && value_in(plot, field, axis, strip, other) !=
                                                  value_in(plot, field, axis, strip - 1, other);
        if (differs != drawing)
            add_point(file, plot, differs ? 'M' : 'L', axis == X_AXIS ? strip : other,
                      axis == X_AXIS ? other : strip);
        drawing = differs;
    }
}

void trace_borders(FILE *file, const Plot *plot, Field field) {
    for (int axis = 0; axis <= Y_AXIS; axis++)
        for (size_t strip = 1; strip < strips_of(plot->axes[axis]); strip++)
            trace_line(file, plot, field, axis, strip);
}
