// What happens to one particle, whichever kernel holds it.
#pragma once

#include "common/cuda/kernel.cuh"

extern "C" {
#include "common/harness/problems/plasma.h"
}

typedef unsigned long long Charge; // the one 64-bit integer that atomicAdd takes

// The line's grid points. There are as many as there are cells, since it wraps round.
typedef struct {
    unsigned cells;
    Charge *charges;
    int *kicks; // what the field at each point adds to a particle's v in a step
} Line;

// The two grid points on either side of a particle, and the share of it that each gets.
typedef struct {
    unsigned left, right;
    int to_left, to_right;
} Shares;

// x times the count of cells has the cell in its upper 32 bits, and the place within it below.
static inline __device__ Shares shares_of(Particle particle, unsigned cells) {
    const unsigned left = __umulhi(particle.x, cells), within = particle.x * cells;
    const int to_right = within >> (32 - WEIGHT_BITS);
    const Shares shares = {left, left + 1 < cells ? left + 1 : 0, UNITS_OF_CHARGE - to_right,
                           to_right};
    return shares;
}

// One step of leapfrog. The shift divides by UNITS_OF_CHARGE, and adding half rounds to the
// nearest.
static inline __device__ Particle moved(Particle particle, const int *kicks, unsigned cells) {
    const Shares shares = shares_of(particle, cells);
    const long long kick = (long long)kicks[shares.left] * shares.to_left +
                           (long long)kicks[shares.right] * shares.to_right;
    particle.v = (int)(particle.v + ((kick + UNITS_OF_CHARGE / 2) >> WEIGHT_BITS));
    particle.x += particle.v;
    return particle;
}
