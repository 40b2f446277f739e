// From the caller's arrays to the nodes, and back.
#pragma once

#include "common/library/diffusion/system.cuh"

namespace relax {

// What is known beyond each boundary: u, or a flux.
struct BoundaryValues {
    Values of[BOUNDARIES];
};

// Each of these refuses a value that it uses, if that is not finite.
BoundaryValues import_boundary_values(const System &s, const relax_load &load);

// Multiplies each member's values by its factor. No array gives zeros.
void cells_to_nodes(const System &s, double *of_nodes, const char *name, const double *array,
                    Values factors);

// Writes x to the caller's u, with the pinned cells' values, and 0 in the holes.
void export_solution(const System &s, const BoundaryValues &known, double *u);

// Writes, for each cell, the number of the node that stands for it on a level, or -1.
void export_aggregates(const System &s, int level, int *numbers);

} // namespace relax
