// What a file makes of a point. Regions are painted in order, and a material changes only the
// properties that it names.
#pragma once

#include "common/heat/model/model.h"

// The last part to cover a point, and if that is solid, the part that gives each property there.
typedef struct {
    unsigned char part;
    unsigned char givers[PROPERTIES];
} Paint;

Paint paint_at(const Model *model, const Point *point);

// Whether a box is sure to hold no interface: no region's outline, and no jump in a property.
// If so, all of it has this paint.
bool is_uniform(const Model *model, const Box *box, Paint *paint);

// A number that is the same at two points if no interface need lie between them.
uint64_t signature_of(const Model *model, Paint paint, const Point *point);

static inline Kind kind_under(const Model *model, Paint paint) {
    return model->parts[paint.part].kind;
}

// Each ends the program if a value that does not depend on the temperature makes no sense. One that
// does is NaN then, since a solve may only be passing through that temperature.
double conductivity_at(const Model *model, Paint paint, int axis, const Point *point);
double contact_resistance_at(const Model *model, Paint paint, const Point *point);

// In J/(m^3 K), as a mean over the temperatures from the point's to `until`. An array is averaged
// over the box.
double capacity_at(const Part *giver, const Point *point, const Box *box, double until);

// A value for all of one material within a box, in which `point` lies. Its mean is taken if it is
// an array, or has a jump that moves.
double value_within(const Formula *formula, const Point *point, const Box *box);

// A probe that is less than one of the file's cells into a hole or a fluid moves onto the surface.
Probe probe_create(const Model *model, const Section *section);
