// A value at each point of the domain, from a formula or an array.
#pragma once

#include <float.h>

#include "common/harness/fields/field.h"
#include "common/heat/reader/formula.h"

// A point, counted in cells from the domain's lowest corner.
typedef struct {
    double in[ALL_AXES];
} Place;

// The same point in metres, and as how far along each axis it is, from 0 to 1.
typedef struct {
    Point point;
    double shares[ALL_AXES];
} Spot;

static inline Point point_at(const Axis axes[ALL_AXES], Place place, double time) {
    Point point = {.time = time};
    for (int axis = 0; axis < ALL_AXES; axis++)
        point.at[axis] = axis_at(axes[axis], place.in[axis]);
    return point;
}

static inline Spot spot_at(const Axis axes[ALL_AXES], Place place, double time) {
    Spot spot = {point_at(axes, place, time), {0}};
    for (int axis = 0; axis < ALL_AXES; axis++)
        spot.shares[axis] = axis_share(axes[axis], place.in[axis]);
    return spot;
}

// Which of `count` equal blocks lies at that share. On the line between two, it is the later.
static inline size_t block_at(double share, size_t count) {
    const size_t block = (size_t)(share * (double)count * (1 + 4 * DBL_EPSILON));
    return block < count ? block : count - 1;
}

// The same in an array that is stretched over the domain. A flat one is the same at every z.
static inline size_t value_under(Spot spot, Size size) {
    const size_t plane = size.nz ? block_at(spot.shares[Z_AXIS], size.nz) : 0;
    return (plane * size.ny + block_at(spot.shares[Y_AXIS], size.ny)) * size.nx +
           block_at(spot.shares[X_AXIS], size.nx);
}

typedef struct {
    Formula formula;
    Field array; // without values if the formula counts
    Size size;   // of the array
} Property;

// A formula, or an .npy or .csv file. An array must have a value for each cell of an even grid, or
// else for each of the file's `own` cells.
Property property_create(const Entry *entry, const Axis axes[ALL_AXES], Size own);
void property_free(Property *property);

// Whatever it comes to there. formula_checked() can then refuse that.
static inline double property_at(const Property *property, Spot spot) {
    return property->array.values ? property->array.values[value_under(spot, property->size)]
                                  : formula_unchecked(&property->formula, spot.point);
}
