// Stokes flow along x, through the pores of a sample whose cells are cubes of side 1. The viscosity
// is 1, and the pressure falls by 1 in each cell. The fields lie as a Fluid's do: u, v, p, and w if
// it is a volume.
#pragma once

#include "common/harness/problems/problem.h"

typedef enum { STICKY_SIDES, SLIPPERY_SIDES, JOINED_SIDES } PoreSides;

typedef struct {
    PoreSides sides;
    unsigned char *is_pore; // a byte for each cell
} PoreSpace;

extern const ProblemType grains, empty_duct, pore_image;

static inline const PoreSpace *pore_space_of(const Problem *problem) {
    return (const PoreSpace *)problem->details;
}

static inline Field seepage_along(const State *state, int axis) {
    return state->fields[axis < Z_AXIS ? axis : 3];
}
