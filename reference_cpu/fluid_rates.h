// How fast a fluid's velocity and temperature would change if there were no pressure.
#pragma once

#include "common/harness/problems/fluid.h"

// A cell, or its low face. It may lie one beyond the grid.
typedef struct {
    long at[AXES];
} Place;

static inline Place beside(Place place, int axis, long by) {
    place.at[axis] += by;
    return place;
}

// The axis across which a field's faces lie, or -1 if it is in the cells.
int axis_of_field(const Problem *problem, int field);

// For an index into the field.
Place place_in(Field field, size_t at);

// Beyond a wall this is a ghost value, and on a periodic grid it wraps round.
double value_at(const Problem *problem, const State *state, int field, Place place);

// At a place where the field is an unknown.
double rate_at(const Problem *problem, const State *state, int field, Place place);
