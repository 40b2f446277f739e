// Electrons on a periodic line, over a uniform positive background. The plasma frequency is 1.
//
// --size gives the cells, and the particles in each. The state holds every particle's position, and
// its velocity half a step earlier. A solver works with those as whole numbers, so that its answer
// is the same to the last bit in any order and on any machine.
#pragma once

#include "common/harness/problems/evolution.h"

// A particle's charge is this many units, which it shares between its two nearest grid points.
enum { WEIGHT_BITS = 14, UNITS_OF_CHARGE = 1 << WEIGHT_BITS };

// With more, a sum of the field could overflow 64 bits.
enum { MOST_PLASMA_CELLS = 1 << 20, MOST_PARTICLES = 1 << 29 };

// The line is 2^32 long, so that positions wrap round by themselves. One load reads both members.
typedef struct __attribute__((aligned(8))) {
    uint32_t x;
    int32_t v; // how far it moves in a step
} Particle;

typedef struct {
    double length, step, nudge;
} Plasma;

// Of each step: the size of the field's longest wave, and all the charge on the grid.
enum { AMPLITUDE, CHARGE };

extern const ProblemType two_streams, landau;

static inline const Plasma *plasma_of(const Problem *problem) {
    return (const Plasma *)problem->details;
}

void require_plasma_size(Size size);

// The caller frees them.
Particle *particles_of(const Problem *problem, const State *state);
void particles_to_state(const Problem *problem, const Particle *particles, State *state);

// The field that one unit of charge makes, and the change in a Particle's v that that gives.
double field_of_a_unit(const Problem *problem);
double kick_of_a_unit(const Problem *problem);

// The time after so many steps. The last step ends exactly at the problem's end.
double plasma_time(const Problem *problem, long steps);

// plasma_results.c, for the problems' own use.
Values streams_values(const Problem *problem, const State *state);
Values landau_values(const Problem *problem, const State *state);
