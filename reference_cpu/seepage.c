// Stokes flow in pores, with no multigrid and no lists: the method of minimal residuals, on a
// value for every face and every cell. It is slow, so only the answers can be compared, and on a
// small grid.
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/problems/pores.h"
#include "reference_cpu/by_elimination.h"
#include "reference_cpu/reference.h"

// A cell, or its low face across `axis`. The axis of a pressure is AXES.
typedef struct {
    int axis;
    long at[AXES];
} Unknown;

static Unknown moved(Unknown unknown, int axis, long by) {
    unknown.at[axis] += by;
    return unknown;
}

static long cells_along(const Problem *problem, int axis) {
    return (long)problem->mesh.axes[axis].cells;
}

// A vector has a block for each axis and one for p, with one more place along x than there are
// cells.
static size_t block_size(const Problem *problem) {
    return problem->unknowns / problem->nx * (problem->nx + 1);
}

static Unknown unknown_at(const Problem *problem, size_t index) {
    const size_t row = index % block_size(problem) / (problem->nx + 1);
    return (Unknown){
        (int)(index / block_size(problem)),
        {(long)(index % (problem->nx + 1)), (long)(row % problem->ny), (long)(row / problem->ny)}};
}

// The same unknown, within the sample. Beyond the inlet and the outlet lies its mirror image, in
// which only u keeps its sign. Returns that sign, or 0 if it lies beyond a sealed side.
static int bring_inside(const Problem *problem, Unknown *unknown) {
    int sign = 1;
    for (int axis = 0; axis < AXES; axis++) {
        const long cells = cells_along(problem, axis), index = unknown->at[axis];
        const bool is_u = axis == X_AXIS && unknown->axis == X_AXIS;
        if (pore_space_of(problem)->sides == JOINED_SIDES)
            unknown->at[axis] = (index + cells) % cells;
        else if (index >= 0 && index < cells + is_u)
            continue;
        else if (axis != X_AXIS)
            return 0;
        else
            unknown->at[axis] = (index < 0 ? 0 : 2 * cells) - index - !is_u, sign = is_u ? 1 : -1;
    }
    return sign;
}

static bool is_pore(const Problem *problem, Unknown cell) {
    cell.axis = AXES;
    return bring_inside(problem, &cell) &&
           pore_space_of(problem)
               ->is_pore[(cell.at[2] * (long)problem->ny + cell.at[1]) * (long)problem->nx +
                         cell.at[0]];
}

static int pores_beside(const Problem *problem, Unknown face) {
    bring_inside(problem, &face);
    return is_pore(problem, face) + is_pore(problem, moved(face, face.axis, -1));
}

static double value_of(const Problem *problem, const double *x, Unknown unknown) {
    const int sign = bring_inside(problem, &unknown);
    const long row = unknown.at[2] * (long)problem->ny + unknown.at[1];
    return sign ? sign * x[(size_t)unknown.axis * block_size(problem) +
                           (size_t)(row * ((long)problem->nx + 1) + unknown.at[0])]
                : 0;
}

// The share of the box round it that lies in the sample, or 0 if it is no unknown.
static double weight_of(const Problem *problem, Unknown unknown) {
    const bool is_open = pore_space_of(problem)->sides != JOINED_SIDES && unknown.axis == X_AXIS;
    const bool is_last = unknown.at[X_AXIS] == (long)problem->nx;
    if (is_last && !is_open)
        return 0;
    if (unknown.axis == AXES)
        return is_pore(problem, unknown);
    if (unknown.axis >= problem->mesh.dimensions || pores_beside(problem, unknown) < 2)
        return 0;
    return is_open && (is_last || unknown.at[X_AXIS] == 0) ? 0.5 : 1;
}

// Minus the Laplacian. A neighbour that is buried in solid is a ghost, with the opposite velocity.
static double friction_at(const Problem *problem, const double *x, Unknown face) {
    const double own = value_of(problem, x, face);
    double friction = 0;
    for (int side = 0; side < 2 * problem->mesh.dimensions; side++) {
        const Unknown next = moved(face, side / 2, side % 2 ? 1 : -1);
        Unknown inside = next;
        const bool slides = pore_space_of(problem)->sides == SLIPPERY_SIDES &&
                            side / 2 != face.axis && !bring_inside(problem, &inside);
        friction +=
            slides ? 0
                   : own - (pores_beside(problem, next) > 0 ? value_of(problem, x, next) : -own);
    }
    return friction;
}

static double row_times(const Problem *problem, const double *x, Unknown unknown) {
    if (unknown.axis < AXES) {
        const Unknown cell = {AXES, {unknown.at[0], unknown.at[1], unknown.at[2]}};
        return friction_at(problem, x, unknown) + value_of(problem, x, cell) -
               value_of(problem, x, moved(cell, unknown.axis, -1));
    }
    double inflow = 0;
    for (unknown.axis = 0; unknown.axis < problem->mesh.dimensions; unknown.axis++)
        inflow +=
            value_of(problem, x, unknown) - value_of(problem, x, moved(unknown, unknown.axis, 1));
    return inflow;
}

static void multiply(const Problem *problem, double *product, const double *x,
                     const double *weights) {
    const size_t count = (AXES + 1) * block_size(problem);
    ON_ALL_CORES(64 * count)
    for (size_t n = 0; n < count; n++)
        product[n] =
            weights[n] > 0 ? weights[n] * row_times(problem, x, unknown_at(problem, n)) : 0;
}

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t n = 0; n < count; n++)
        sum += a[n] * b[n];
    return sum;
}

// The caller frees them.
static double *weights_of(const Problem *problem) {
    const size_t count = (AXES + 1) * block_size(problem);
    double *weights = allocate_cells(count, sizeof *weights);
    ON_ALL_CORES(count)
    for (size_t n = 0; n < count; n++)
        weights[n] = weight_of(problem, unknown_at(problem, n));
    return weights;
}

// Between a vector's velocities and the state's.
static void copy_velocities(const Problem *problem, double *x, const State *state, bool to_state) {
    for (int axis = 0; axis < problem->mesh.dimensions; axis++) {
        const Field field = seepage_along(state, axis);
        const size_t rows = field_size(field).ny;
        for (size_t at = 0; at < field_count(field); at++) {
            const size_t i = at % field.nx, j = at / field.nx % rows, k = at / field.nx / rows;
            if (to_state)
                field.values[at] =
                    (real)value_of(problem, x, (Unknown){axis, {(long)i, (long)j, (long)k}});
            else if (j < problem->ny && (long)k < cells_along(problem, Z_AXIS))
                x[(size_t)axis * block_size(problem) + (k * problem->ny + j) * (problem->nx + 1) +
                  i] = field.values[at];
        }
    }
}

typedef struct {
    double cosine, sine;
} Rotation;

// MINRES works for a symmetric matrix that is indefinite, or is singular as sealed pores make this
// one. Lanczos's recurrence gives the basis v, and rotations make its three diagonals a triangle.
static Result solve(const Problem *problem, const Settings *settings, State *state) {
    (void)settings;
    const size_t block = block_size(problem), count = (AXES + 1) * block;
    double *weights = weights_of(problem), *x = allocate(6 * count, sizeof *x);
    double *v = x + count, *last_v = v + count, *next_v = last_v + count;
    double *p = next_v + count, *last_p = p + count;
    const double force = sqrt(dot(weights, weights, block)); // of 1 along x, in each face's box
    for (size_t n = 0; n < block; n++)
        v[n] = ratio_or_zero(weights[n], force);
    double residual = force, beta = 0;
    Rotation turn = {1, 0}, last_turn = {1, 0};
    for (size_t step = 0; step < 20 * count && fabs(residual) > 1e-12 * force; step++) {
        multiply(problem, next_v, v, weights);
        const double alpha = dot(v, next_v, count);
        for (size_t n = 0; n < count; n++)
            next_v[n] -= alpha * v[n] + beta * last_v[n];
        const double next_beta = sqrt(dot(next_v, next_v, count));

        const double far = last_turn.sine * beta, turned = last_turn.cosine * beta;
        const double near = turn.sine * alpha + turn.cosine * turned;
        const double rest = turn.cosine * alpha - turn.sine * turned;
        const double pivot = hypot(rest, next_beta);
        last_turn = turn, turn = (Rotation){rest / pivot, next_beta / pivot};
        for (size_t n = 0; n < count; n++) {
            const double next_p = (v[n] - near * p[n] - far * last_p[n]) / pivot;
            x[n] += turn.cosine * residual * next_p;
            last_p[n] = p[n], p[n] = next_p;
            last_v[n] = v[n], v[n] = ratio_or_zero(next_v[n], next_beta);
        }
        residual *= -turn.sine, beta = next_beta;
    }
    copy_velocities(problem, x, state, true);
    free(weights);
    free(x);
    return (Result){.verdict = CONVERGED, .iterations = 1};
}

// The power that friction wastes must equal the work of the force, and no pore may gain or lose
// fluid. Both are of first order in the error, so we square them.
static double remeasure(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings;
    const size_t block = block_size(problem), count = (AXES + 1) * block;
    double *weights = weights_of(problem), *x = allocate_cells(2 * count, sizeof *x),
           *Mx = x + count;
    copy_velocities(problem, x, state, false);
    multiply(problem, Mx, x, weights);
    const double work = dot(weights, x, block), wasted = dot(x, Mx, AXES * block);
    const double leaks = dot(&Mx[AXES * block], &Mx[AXES * block], block);
    free(weights);
    free(x);
    return pow(ratio_or_zero(wasted - work, work), 2) + ratio_or_zero(leaks, fabs(work));
}

static double rounding_floor(const Problem *problem, const Settings *settings, const State *state) {
    (void)problem, (void)settings, (void)state;
    return 1e-20;
}

static double six_digits(const Problem *problem, const Settings *settings, long iterations) {
    (void)problem, (void)settings, (void)iterations;
    return 1e-6 / REAL_EPSILON;
}

static void set_defaults(const Problem *problem, Settings *settings) {
    settings->tolerance = problem->norm.tolerance;
    settings->max_iterations = 200;
}

static const Size shapes[] = {{1, 1},     {2, 2},     {5, 7},    {1, 30},   {30, 1},
                              {19, 17},   {1, 1, 1},  {2, 2, 2}, {5, 7, 4}, {9, 1, 8},
                              {1, 9, 10}, {11, 6, 7}, {0}};

const Method block_stokes = {
    .name = "a Krylov method, preconditioned by blocks",
    .iteration_name = "iteration",
    .reference = solve,
    .set_defaults = set_defaults,
    .complete_settings = never_stall,
    .measure_name = name_of_norm,
    .remeasure = remeasure,
    .growth = 100, // since the library's measure is another estimate of the same thing
    .rounding_floor = rounding_floor,
    .roundings = six_digits,
    .converges_fast = true,
    .shapes = shapes,
    .bench_side = 1024,
    .has_direct_reference = true,
};
