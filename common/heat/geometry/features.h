// What a mesh must know of a model in order to miss nothing: its planes, and its small features.
#pragma once

#include "common/heat/model/model.h"

// Somewhere along an axis, cells should be no wider than this.
typedef struct {
    Range where;
    double width;
} Demand;

typedef struct {
    bool varies; // if not, the temperature is the same all along it
    Marks planes;
    Demand *demands;
    size_t demand_count;
    size_t pixels; // the most that any array has along it
} AxisFeatures;

void find_features(const Model *model, AxisFeatures features[AXES]);
void features_free(AxisFeatures features[AXES]);
