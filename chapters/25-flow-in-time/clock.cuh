// The time and the length of a step live on the device, so that the host can queue many steps
// without waiting to learn how fast the fluid moves.
#pragma once

#include "grid.cuh"

extern "C" {
#include "common/harness/problems/fluid.h"
}

// What the kernels of a step add up, and then what they take the largest of.
enum { SQUARES, MOMENTUM_LOST, SUMS = MOMENTUM_LOST + 2 };
enum { TOP_SPEED = SUMS, TOP_CHANGE = TOP_SPEED + MOST_AXES, TALLIES };

typedef struct {
    double time, step; // the step is 0 once the end has come
    bool is_last;
    double tallies[TALLIES];
    double change; // of the latest step: how fast its last stage changed the flow
} Clock;

// What the length of a step depends on, besides the speeds.
typedef struct {
    double end, fixed, viscous, least_speed;
} Limits;

// The fluid may cross CFL_LIMIT cells in a step. The time that is left is shared out evenly.
static inline __host__ __device__ void choose_step(Clock *clock, const Grid &grid, Limits limits) {
    double crossings = 0;
    for (int axis = 0; axis < MOST_AXES; axis++)
        crossings += larger(clock->tallies[TOP_SPEED + axis], axis == 0 ? limits.least_speed : 0) *
                     grid.per_length[axis];
    const double longest =
        limits.fixed > 0 ? limits.fixed : fmin(CFL_LIMIT / crossings, limits.viscous);
    const double left = limits.end - clock->time, steps = fmax(ceil(left / longest - 1e-6), 1.0);
    clock->step = isinf(left) ? longest : left / steps;
    clock->is_last = steps == 1;
    for (int n = 0; n < TALLIES; n++)
        clock->tallies[n] = 0;
}

// One thread runs it.
static __global__ void finish_step(Clock *clock, Moment *moment, Grid grid, Limits limits) {
    const double *tallies = clock->tallies, step = clock->step;
    const double cells = (double)grid.cells[0] * grid.cells[1] * grid.cells[2];
    const double to_coefficient = 2 / (step * grid.per_length[0] * grid.per_length[1]);
    clock->time = moment->time = clock->is_last ? limits.end : clock->time + step;
    if (step == 0)
        return;
    moment->quantities[ENERGY] = tallies[SQUARES] / (2 * cells);
    moment->quantities[SPEED] =
        tallies[TOP_SPEED] + tallies[TOP_SPEED + 1] + tallies[TOP_SPEED + 2];
    moment->quantities[DRAG] = to_coefficient * tallies[MOMENTUM_LOST];
    moment->quantities[LIFT] = to_coefficient * tallies[MOMENTUM_LOST + 1];
    clock->change = tallies[TOP_CHANGE];
    choose_step(clock, grid, limits);
}

// A stage adds  step * (of_new * this rate + of_last * the last stage's rate).
typedef struct {
    real of_new, of_last;
    bool is_last;
    bool is_watched; // the host will look at the flow after this step
} Stage;

static inline __device__ real duration_of(Stage stage, const Clock *clock) {
    return (real)clock->step * (stage.of_new + stage.of_last);
}

enum { CELL_THREADS = 256 };

// Every thread must call it, with its own tallies. Doubles that are not negative are in the same
// order as their bits, and NaN comes after them all.
static inline __device__ void add_tallies(Clock *clock, const real own[TALLIES]) {
    __shared__ real all[CELL_THREADS][TALLIES];
    const int t = thread_in_block();
    for (int n = 0; n < TALLIES; n++)
        all[t][n] = own[n];
    __syncthreads(); // every thread's are there
    if (t >= TALLIES)
        return;
    double sum = 0;
    real largest = 0;
#pragma unroll 8
    for (int other = 0; other < CELL_THREADS; other++) {
        sum += all[other][t];
        largest = larger_real(largest, all[other][t]);
    }
    if (t == SQUARES)
        atomicAdd(&clock->tallies[t], sum);
    if (t >= SUMS)
        atomicMax((unsigned long long *)&clock->tallies[t],
                  (unsigned long long)__double_as_longlong(largest));
}
