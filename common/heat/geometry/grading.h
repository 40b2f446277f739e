// Cells whose widths change gently along an axis. Knots cut the axis into spans, and each span has
// a width that its cells may not pass.
#pragma once

#include <stddef.h>

typedef struct {
    size_t spans;
    double growth;  // of a cell's width, from one to the next
    double *knots;  // in order, with both ends of the axis
    double *widths; // of the cells at each knot
    double *limits; // of the cells in each span
} Grading;

// From the knots between the two ends. Every width and limit starts at `widest`.
Grading grading_create(double start, const double *inner, size_t count, double end, double widest,
                       double growth);
void grading_free(Grading *grading);

// Once some widths and limits have been lowered, lowers the others to suit.
void grading_smooth(Grading *grading);

double grading_cells(const Grading *grading, size_t span); // which need not be a whole number

// The place that has this share of the span's cells before it.
double grading_place(const Grading *grading, size_t span, double share);
