// Meshes that are fitted to a model, for estimating the discretisation error. Every plane of the
// model is a face of each of them, and each is finer than the one before, along the axes
// on which anything varies.
#pragma once

#include "common/heat/geometry/features.h"
#include "common/heat/geometry/grading.h"

typedef struct {
    AxisFeatures features[AXES];
    Grading gradings[AXES]; // of the coarsest
    const Model *model;
    int varying_axes;
} FittedMeshes;

// In time, `briefest` is the least time that heat has to spread before the temperatures are
// reported.
FittedMeshes fitted_meshes_create(const Model *model, double briefest);
void fitted_meshes_free(FittedMeshes *meshes);

// How many times the coarsest's cells a level has each way: 1, 2, 3, 4, 6, 8, 12 and so on.
// Doubling would make each volume eight times the work of the last.
size_t fineness_of(int level);

Size fitted_size(const FittedMeshes *meshes, int level);
Mesh fitted_mesh(const FittedMeshes *meshes, int level); // for mesh_free()

// Whether it has as many cells as any of the model's arrays.
bool fitted_sees_arrays(const FittedMeshes *meshes, int level);
