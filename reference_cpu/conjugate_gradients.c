// Conjugate gradients for a network, preconditioned by its diagonal or by a V cycle.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/random.h"
#include "common/harness/base/timer.h"
#include "reference_cpu/network.h"
#include "reference_cpu/reference.h"

#define FOR_EACH_CELL(field)                                                                       \
    ON_ALL_CORES(field_count(field))                                                               \
    for (size_t j = 0; j < (field).ny; j++)                                                        \
        for (size_t i = 0; i < (field).nx; i++)

static Field residual_of(const Network *net, Field T) {
    const Field r = field_create(T.nx, T.ny);
    FOR_EACH_CELL (r)
        AT(r, j, i) = (real)(AT(net->b, j, i) - outflow(net, T, j, i));
    return r;
}

static double remeasure(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings;
    Field r = residual_of(network_of(problem), state->T);
    const double measure = problem->norm.scale * sqrt(field_dot(r, r));
    field_free(&r);
    return measure;
}

static void precondition(const Network *net, const Tier *tiers, Field z, Field r) {
    if (tiers)
        aggregation_cycle(tiers, z, r);
    else
        FOR_EACH_CELL (z)
            AT(z, j, i) = (real)ratio_or_zero(AT(r, j, i), network_diagonal(net, j, i));
}

static void descend(const Tier *tiers, const Problem *problem, const Settings *settings, Field T,
                    Result *result) {
    const Network *net = network_of(problem);
    Field r = residual_of(net, T), z = field_create(T.nx, T.ny), p = field_copy(z),
          q = field_copy(z);
    double rz = 0;
    do {
        precondition(net, tiers, z, r);
        const double rz_before = rz;
        rz = field_dot(r, z);
        FOR_EACH_CELL (p)
            AT(p, j, i) = (real)(AT(z, j, i) + ratio_or_zero(rz, rz_before) * AT(p, j, i));
        FOR_EACH_CELL (q)
            AT(q, j, i) = (real)outflow(net, p, j, i);
        const double alpha = ratio_or_zero(rz, field_dot(p, q));
        FOR_EACH_CELL (T) {
            AT(T, j, i) += (real)(alpha * AT(p, j, i));
            AT(r, j, i) -= (real)(alpha * AT(q, j, i));
        }
    } while (keep_going(result, settings, 1, problem->norm.scale * sqrt(field_dot(r, r))));
    field_free(&r), field_free(&z), field_free(&p), field_free(&q);
}

static Result solve(Tier *tiers, const Problem *problem, const Settings *settings, State *state) {
    Result result = {0};
    const double start = host_seconds();
    do
        descend(tiers, problem, settings, state->T, &result);
    while (start_again(&result, settings, remeasure(problem, settings, state)));
    result.seconds = host_seconds() - start;
    tiers_free(tiers);
    return result;
}

static Tier *tiers_for(const Problem *problem, const Settings *settings) {
    const Network *net = network_of(problem);
    return tiers_create(net, problem->dx, problem->dy * sqrt(net->anisotropy),
                        (size_t)settings->coarsest_side);
}

static Result solve_diagonal(const Problem *problem, const Settings *settings, State *state) {
    return solve(NULL, problem, settings, state);
}

static Result solve_multigrid(const Problem *problem, const Settings *settings, State *state) {
    return solve(tiers_for(problem, settings), problem, settings, state);
}

static void set_defaults(const Problem *problem, Settings *settings) {
    settings->tolerance = problem->norm.tolerance;
    settings->max_iterations = 1000000;
    settings->coarsest_side = 64;
}

// The residual can stand still for a long time, but the one that is carried along always falls in
// the end. So only start_again() finds a stall.
static void complete_settings(const Problem *problem, Settings *settings) {
    (void)problem;
    settings->patience = settings->long_patience = settings->max_iterations;
}

static const char *measure_name(const Problem *problem) {
    return problem->norm.name;
}

// The norm of epsilon |A| |T|. Each iteration leaves a slip of about that size, which later ones do
// not see, and there are about as many iterations as cells along the sides, or fewer.
static double rounding_floor(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings;
    const RowResults rows = row_results(problem->ny);
    FOR_EACH_CELL (state->T) {
        const double heat = 2 * network_diagonal(network_of(problem), j, i) * AT(state->T, j, i);
        rows.of[j] += heat * heat;
    }
    return REAL_EPSILON * problem->norm.scale *
           sqrt(sum_of_rows(rows) * (double)(problem->nx + problem->ny));
}

// The step lengths come from sums over the whole grid.
static double diagonal_roundings(const Problem *problem, const Settings *settings,
                                 long iterations) {
    (void)settings;
    return (double)(iterations * iterations) * (double)(64 + problem->nx + problem->ny);
}

// The cycle solves for the residual's rounding too. How much that enlarges it depends on the
// materials, so we hand it some noise and see.
static double multigrid_roundings(const Problem *problem, const Settings *settings,
                                  long iterations) {
    Field noise = field_create(problem->nx, problem->ny), z = field_copy(noise);
    FOR_EACH_CELL (noise)
        AT(noise, j, i) =
            (real)(network_diagonal(network_of(problem), j, i) * (2 * random_at(0, j, i) - 1));
    Tier *tiers = tiers_for(problem, settings);
    aggregation_cycle(tiers, z, noise);
    const double enlargement = field_largest_magnitude(z);
    tiers_free(tiers);
    field_free(&noise);
    field_free(&z);
    return diagonal_roundings(problem, settings, iterations) +
           64 * (double)iterations * enlargement;
}

#define CONJUGATE_GRADIENTS                                                                        \
    .iteration_name = "iteration", .set_defaults = set_defaults,                                   \
    .complete_settings = complete_settings, .measure_name = measure_name, .remeasure = remeasure,  \
    .growth = 1, .rounding_floor = rounding_floor

const Method diagonal_cg = {
    .name = "conjugate gradients",
    CONJUGATE_GRADIENTS,
    .reference = solve_diagonal,
    .roundings = diagonal_roundings,
};

const Method multigrid_cg = {
    .name = "conjugate gradients with a V cycle",
    CONJUGATE_GRADIENTS,
    .reference = solve_multigrid,
    .roundings = multigrid_roundings,
    .converges_fast = true,
};
