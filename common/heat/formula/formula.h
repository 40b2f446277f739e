// A value that may depend on the place, the time and the temperature: a number, a formula or an
// array. It can be worked out at a point, or bounded over a whole box.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/harness/fields/mesh.h"
#include "common/harness/formats/palette.h"
#include "common/heat/reader/description.h"
#include "common/heat/reader/raster.h"

// The variables are the three axes and then these. A set of them has a bit for each.
enum { TIME = AXES, TEMPERATURE, VARIABLES };
enum { USES_PLACE = (1 << AXES) - 1, USES_TIME = 1 << TIME, USES_TEMPERATURE = 1 << TEMPERATURE };

typedef struct {
    double at[VARIABLES];
} Point;

typedef struct {
    Range of[VARIABLES];
} Box;

typedef struct Node Node;

// All zero is the constant 0. Any number of threads may evaluate one formula at once.
typedef struct {
    const Entry *entry;
    const Node *root;
    unsigned uses;
} Formula;

// formula.c. An entry that was not given is 0. A mistake ends the program, with the line and cause.
Formula formula_create(const Entry *entry);
Formula formula_of_raster(const Entry *entry, Raster raster); // takes the raster over
void formula_free(Formula *formula);
double constant_of(const Entry *entry);
size_t constants_of(const Entry *entry, double *values, size_t most); // a list; returns its length

// evaluate.c. The second ends the program if the value is NaN or too large.
double formula_unchecked(const Formula *formula, const Point *point);
double formula_at(const Formula *formula, const Point *point);
const Raster *formula_raster(const Formula *formula); // NULL unless it is one

// A number that is the same at two points if they lie on the same side of each jump, leaving out
// those that depend on any of the `ignored` variables.
uint64_t formula_branch(const Formula *formula, const Point *point, unsigned ignored);

// As in "x = 1, y = 2 when time = 3". It lasts until this thread's next call.
const char *point_text(const Formula *formula, const Point *point);

// interval.c. Every value in the box lies in the range, which may be wider than it need be.
typedef enum { NOWHERE, SOMEWHERE, EVERYWHERE } Extent;

typedef struct {
    Range range;
    bool may_jump;    // within the box
    Extent undefined; // where it may be NaN, as the root of a negative number is
} Bounds;

// A jump that depends on any of the `ignored` variables does not count as one.
Bounds formula_bounds(const Formula *formula, const Box *box, unsigned ignored);

static inline Point centre_of_box(const Box *box) {
    Point centre;
    for (int v = 0; v < VARIABLES; v++)
        centre.at[v] = box->of[v].low + (box->of[v].high - box->of[v].low) / 2;
    return centre;
}

static inline double width_of(Range range) {
    return range.high - range.low;
}

static inline Range hull_of(Range a, Range b) {
    return (Range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

// A step in building a hash.
static inline uint64_t mixed(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}
