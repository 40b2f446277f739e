// What each part of a file makes of a point. Regions are painted in order, and a material changes
// only the properties that it names.
#pragma once

#include "common/heat/reader/mask.h"
#include "common/heat/reader/property.h"

enum {
    CONDUCTIVITY_X = X_AXIS,
    CONDUCTIVITY_Y = Y_AXIS,
    CONDUCTIVITY_Z = Z_AXIS,
    SOURCE,
    CAPACITY,
    PROPERTIES
};

typedef struct {
    Formula where;
    Mask mask; // without bits if the formula counts
    bool is_solid;
    bool sets[PROPERTIES];
    bool is_isotropic; // so that CONDUCTIVITY_X serves for the other directions too
    Property properties[PROPERTIES];
    Property specific_heat; // if its entry is not NULL, CAPACITY holds only the density
} Brush;

// A brush for the domain and for each region, at its part's number.
typedef struct {
    int count;
    Brush of[MAX_PARTS];
} Brushes;

Brushes brushes_create(const Description *description, const Axis axes[ALL_AXES]);
// A parser serves one thread. The copy shares the masks and arrays, so only the first frees those.
Brushes brushes_for_another_thread(const Brushes *brushes);
void brushes_free(Brushes *brushes, bool with_arrays);

bool covers(const Brush *brush, Spot spot);

// The last part to cover a point. If that is solid: each property there, and which part gave it.
typedef struct {
    int top;
    int givers[PROPERTIES];
    double values[PROPERTIES];
} Coat;

// At a cell's centre, whatever makes no sense ends the program. Elsewhere it is left as it comes.
Coat coat_at(const Brushes *brushes, Spot spot, bool is_centre);

// Whether a part counts at that point.
static inline bool has_part(Coat coat, int part) {
    for (int p = 0; p < PROPERTIES; p++)
        if (coat.givers[p] == part)
            return true;
    return coat.top == part;
}

// An array may give a conductivity of 0, which is a hole.
static inline bool conducts(Coat coat) {
    return coat.values[CONDUCTIVITY_X] > 0 && coat.values[CONDUCTIVITY_Y] > 0 &&
           (coat.values[CONDUCTIVITY_Z] > 0 || !coat.givers[CONDUCTIVITY_Z]);
}
