// A number, or a formula in x, y, z and time.
#pragma once

#include <stddef.h>

#include "common/harness/fields/axis.h"
#include "common/heat/reader/description.h"

typedef struct {
    double at[ALL_AXES], time;
} Point;

typedef struct {
    const Entry *entry;
    double constant;
    double factor; // that its values are multiplied by: 1, unless it is a power that is shared out
    bool uses_place, uses_time;
    void *parser;          // muparser's; NULL for a constant
    struct Latest *latest; // where that finds the point
} Formula;

// An entry that was not given is 0. A mistake ends the program.
Formula formula_create(const Entry *entry);
void formula_free(Formula *formula);

// These end the program if the value is NaN or too large.
double formula_at(const Formula *formula, Point point);
double constant_of(const Entry *entry);
size_t constants_of(const Entry *entry, double *values, size_t most); // a list; returns its length

// The two halves of formula_at().
double formula_unchecked(const Formula *formula, Point point);
double formula_checked(const Formula *formula, double value, Point point);

// As in "x = 1, y = 2". It lasts until the next call.
const char *point_text(Point point, bool has_z);
