// The incompressible Navier-Stokes equations, on a staggered grid in two dimensions or three:
//     du/dt + div(u u) = -grad p + viscosity laplacian(u) + T e_y,    div u = 0.
// Each component of the velocity lies on the faces across its own axis, and has one more value
// along that. The pressure, and the temperature T if there is one, lie in the middles of the cells.
#pragma once

#include "common/harness/problems/evolution.h"

typedef enum {
    IN_A_BOX,     // walls all round
    IN_A_CHANNEL, // the fluid comes in at the left, at the speeds that it starts with, and leaves
                  // at the right
    PERIODIC,
} Enclosure;

typedef struct {
    int axes; // 2 for a plate, and for a volume that is one cell deep
    Enclosure enclosure;
    double viscosity;
    double lid; // the speed in x of the top wall
    double
        diffusivity; // of T, or 0 if there is none. T is 1/2 on the left wall and -1/2 on the right
    unsigned char *solid; // a byte for each cell, or NULL. The unit of length is its height
    double speed;         // that the flow is sure to reach
    double step;          // that the user asked for, or 0
} Fluid;

// Of each step. The speed is the sum of the largest along each axis. The last two are coefficients.
enum { ENERGY, SPEED, DRAG, LIFT };

extern const ProblemType driven_cavity, heated_cavity, taylor_green, obstacle;

static inline const Fluid *fluid_of(const Problem *problem) {
    return (const Fluid *)problem->details;
}

// The fields are u, v and p, then T if there is one, and last w if there is one.
enum { PRESSURE_FIELD = 2, TEMPERATURE_FIELD = 3 };

static inline int velocity_field(const Problem *problem, int axis) {
    return axis < Z_AXIS ? axis : fluid_of(problem)->diffusivity > 0 ? 4 : 3;
}

// A step is at most so many times the time to cross a cell, and the decay time of the shortest
// wave.
#define CFL_LIMIT 1.5
#define VISCOUS_LIMIT 2.2

// The second of those limits, in units of time.
double viscous_step(const Problem *problem);

// The user's step, or 0. A check or a timing has none, since it starts from noise.
double fixed_step(const Problem *problem);

// A flow whose SPEED passes this has blown up.
double greatest_sane_speed(const Problem *problem);

// The rest is for the problems' own use. fluid_define() makes a box of still fluid.
#define STEP_FLAG {"--step", "DT", "a fixed step in time, in place of the longest that is stable"}
#define REYNOLDS_FLAG {"--reynolds", "RE", "speed times size over viscosity"}
Fluid *fluid_define(Problem *problem, const Arguments *arguments, const double lengths[AXES],
                    double usual_end);
double positive_argument(const Arguments *arguments, const char *name, double fallback);
void fluid_finish(Problem *problem); // once the Fluid is filled in
void fluid_release(Problem *problem);
State fluid_start(const Problem *problem);
bool fluid_is_free(const Problem *problem, int field, size_t j, size_t i);

// fluid_results.c
Values fluid_values(const Problem *problem, const State *state);
const char *fluid_doubt(const Problem *problem, const State *state);
View fluid_view(const Problem *problem, const State *state); // which shades the speed
View vorticity_view(const Problem *problem, const State *state);

#define FLUID_PROBLEM                                                                              \
    .has_volume_field = true, .release = fluid_release, .is_free = fluid_is_free,                  \
    .doubt = fluid_doubt, .extra_fields = 8
