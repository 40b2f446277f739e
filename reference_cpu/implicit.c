// A network, steady or in time. Every solve here is star_mesh.c's elimination, so only the answers
// can be compared with a chapter's, and only on a small grid.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/formats/palette.h"
#include "reference_cpu/by_elimination.h"
#include "reference_cpu/network.h"
#include "reference_cpu/reference.h"

// Solves  storage (T - predictor) = what flows in at T,  at the stage's time.
static void solve_stage(const Problem *problem, Field eliminated, Field T, long step, int stage) {
    const Network *net = network_of(problem);
    const TimeSteps *stepping = net->stepping;
    stepping->varying.load(stepping->varying.context, stage_time(stepping, step, stage),
                           stage_weight(stepping, stage));
    for (size_t cell = 0; cell < field_count(T); cell++)
        T.values[cell] =
            net->b.values[cell] + stepping->storage.values[cell] * stepping->predictor.values[cell];
    substitute(eliminated, T, T);
}

// The first stage is a backward Euler step, part of the way. Its slope stands for most of the step,
// and the second stage is backward Euler over what is left.
static void take_step(const Problem *problem, Field eliminated, Field T, long step) {
    const Field predictor = network_of(problem)->stepping->predictor;
    for (size_t cell = 0; cell < field_count(T); cell++)
        predictor.values[cell] = T.values[cell];
    solve_stage(problem, eliminated, T, step, 0);
    for (size_t cell = 0; cell < field_count(T); cell++)
        predictor.values[cell] +=
            (real)((T.values[cell] - predictor.values[cell]) * (1 - SDIRK_GAMMA) / SDIRK_GAMMA);
    solve_stage(problem, eliminated, T, step, 1);
}

static Result solve(const Problem *problem, const Settings *settings, State *state) {
    const Network *net = network_of(problem);
    const long steps = net->stepping ? steps_to_take(net->stepping, settings) : 0;
    Field eliminated = eliminate(net), T = field_copy(state->T);
    if (!net->stepping)
        substitute(eliminated, T, net->b);
    for (long step = 0; step < steps; step++)
        take_step(problem, eliminated, T, step);
    network_copy_unknowns(net, state->T, T);
    field_free(&eliminated), field_free(&T);
    return (Result){.verdict = CONVERGED, .iterations = net->stepping ? steps : 1};
}

// The heat that a cell has not accounted for.
static double residual_at(const Network *net, Field T, size_t cell) {
    const Neighbours next = network_neighbours(net, cell);
    double heat = net->b.values[cell] - net->d.values[cell] * T.values[cell];
    for (int side = 0; side < next.count; side++)
        if (next.conductances[side] > 0)
            heat += next.conductances[side] * (T.values[next.cells[side]] - T.values[cell]);
    return net->stepping
               ? heat + net->stepping->storage.values[cell] * net->stepping->predictor.values[cell]
               : heat;
}

// The 2-norm of the residual, or of the size of the terms that make it up.
static double steady_norm(const Problem *problem, Field T, bool of_terms) {
    const Network *net = network_of(problem);
    const RowResults rows = row_results(T.ny);
    ON_ALL_CORES(field_count(T))
    for (size_t j = 0; j < T.ny; j++)
        for (size_t i = 0; i < T.nx; i++)
            rows.of[j] += pow(of_terms ? 2 * network_diagonal(net, j, i) * AT(T, j, i)
                                       : residual_at(net, T, j * T.nx + i),
                              2);
    return problem->norm.scale * sqrt(sum_of_rows(rows));
}

// How far any cell is from where its neighbours would put it: at most twice the largest error.
static double largest_jacobi_update(const Network *net, Field T) {
    const RowResults rows = row_results(T.ny);
    ON_ALL_CORES(field_count(T))
    for (size_t j = 0; j < T.ny; j++)
        for (size_t i = 0; i < T.nx; i++)
            rows.of[j] = larger(rows.of[j], ratio_or_zero(fabs(residual_at(net, T, j * T.nx + i)),
                                                          network_diagonal(net, j, i)));
    return largest_of_rows(rows);
}

// The range of T, or if that is next to nothing, a little of its size.
static double scale_of(Field T) {
    const Range range = range_of(T);
    return fmax(range.high - range.low, 1e-6 * field_largest_magnitude(T));
}

static double remeasure(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings;
    const Network *net = network_of(problem);
    return net->stepping
               ? ratio_or_zero(largest_jacobi_update(net, state->T) / 2, scale_of(state->T))
               : steady_norm(problem, state->T, false);
}

// The library takes an error of 1e-13 of the largest value for none.
static double rounding_floor(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings;
    const TimeSteps *stepping = network_of(problem)->stepping;
    return stepping
               ? ratio_or_zero(stepping->unresolved + 1e-13 * field_largest_magnitude(state->T),
                               scale_of(state->T))
               : 4 * REAL_EPSILON * steady_norm(problem, state->T, true);
}

static void set_defaults(const Problem *problem, Settings *settings) {
    settings->tolerance = problem->norm.tolerance;
    settings->max_iterations = 1000;
}

const Method implicit_steps = {
    .name = "algebraic multigrid, and in time SDIRK2",
    CHECKED_BY_ELIMINATION,
    .reference = solve,
    .set_defaults = set_defaults,
    .remeasure = remeasure,
    .rounding_floor = rounding_floor,
    .bench_side = 1024,
};
