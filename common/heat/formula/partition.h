// Dividing a box of space into pieces that each lie on one side of every interface. The box may be
// a volume, a face or a line.
#pragma once

#include "common/heat/formula/formula.h"

typedef struct {
    // What is being divided: whether a box is sure to be all alike, and what a point is like.
    bool (*is_uniform)(const void *subject, const Box *box);
    uint64_t (*signature)(const void *subject, const Point *point);
    const void *subject;

    // Is given each piece: a point within it, and its share of the box. Along a line they come in
    // order.
    void (*take)(void *context, const Point *inside, uint64_t signature, double share);
    void *context;
} Partition;

// Returns false if there may be a piece that is too thin to have been found.
bool partition_box(const Partition *partition, const Box *box);

// Of a formula over a box, at one time and temperature: on each side of a jump, by the midpoint
// rule.
double formula_mean(const Formula *formula, const Box *box);
