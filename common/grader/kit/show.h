// An answer's array beside the reference's, for make tryNN.
#pragma once

#include "common/harness/fields/field.h"

typedef struct {
    const char *name;
    Field given, found, wanted;
    double tolerance;
} Comparison;

typedef enum { IS_AN_INPUT, IS_RIGHT, IS_WRONG } Interest;
Interest interest_of(const Comparison *array);

// The whole of a small array, or the part of a large one around its first wrong value.
void print_comparison(const Comparison *array);

// Three panels in a PNG file: the answer's values, the reference's, and where they differ.
void draw_comparison(const Comparison *array, const char *path);
