// Stokes flow on a staggered grid of square cells, one unit high:
//     -viscosity laplacian(u, v) + grad p = force,  div (u, v) = 0.
// u lies on the cells' left and right faces, v on their lower and upper faces, and p in the middle.
#pragma once

#include "common/harness/problems/problem.h"

typedef struct {
    double viscosity;
    bool open;              // at the left and right; otherwise there are walls there too
    double inlet;           // the pressure at an open left end. At the right it is 0
    double lid;             // the speed at which the top wall slides
    Field force_x, force_y; // shaped like u and v. Without values if there is no force
    double speed;           // what a residual is measured against; never 0
} Flow;

extern const ProblemType channel, cavity, swirl;

static inline const Flow *flow_of(const Problem *problem) {
    return (const Flow *)problem->details;
}

// The rest is for the problems' own use. flow_define() makes a closed box of still fluid.
#define VISCOSITY_FLAG {"--viscosity", "MU", "the fluid's viscosity (default 1)"}
Flow *flow_define(Problem *problem, const Arguments *arguments);
void flow_release(Problem *problem);
State flow_start(const Problem *problem);
bool flow_is_free(const Problem *problem, int field, size_t j, size_t i);
void flow_settle(const Problem *problem, State *state);

// flow_results.c
Field stream_function(const Problem *problem, const State *state); // at the cells' corners
void add_main_vortex(Values *values, const Problem *problem, const State *state);
Values flow_values(const Problem *problem, const State *state);
View flow_view(const Problem *problem, const State *state);

// Also in flow_results.c, for any velocity on a staggered grid. `solid` is a byte a cell, or NULL.

// The component along an axis, on a cell's low face or its high one.
double on_face(const Problem *problem, Field field, int axis, size_t row, size_t i, bool is_high);
View speed_view(const Problem *problem, const Field velocity[AXES], const unsigned char *solid);

// Takes over a value for each cell, and shades a plate with those or a volume with a slice of them.
void shade_with(View *view, const Problem *problem, const char *name, Field of_cells,
                const unsigned char *solid);

#define FLOW_PROBLEM                                                                               \
    .field_names = {"u", "v", "p"}, .main_field = 2, .smallest_side = 2, .release = flow_release,  \
    .start = flow_start, .is_free = flow_is_free, .settle = flow_settle, .view = flow_view
