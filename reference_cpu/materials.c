// The reference for algebraic multigrid is no multigrid at all, but star_mesh.c's elimination. It
// shares no step with the solver, so only their answers can be compared, and only on a small grid.
#include "common/harness/problems/materials.h"

#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "reference_cpu/by_elimination.h"
#include "reference_cpu/network.h"
#include "reference_cpu/reference.h"

// The cells are eliminated in their own order, so a link spans at most a row, or a plane.
static Result solve(const Problem *problem, const Settings *settings, State *state) {
    (void)settings;
    const Field T = state->T;
    const size_t band = problem->nz ? T.nx * problem->ny : T.nx;
    Field links = field_create(band + 1, field_count(T)), d = field_create(T.nx, T.ny),
          b = field_copy(d);
    for (size_t cell = 0; cell < field_count(T); cell++) {
        const Joints joints = joints_of(problem, cell / T.nx, cell % T.nx);
        d.values[cell] = (real)(joints.to_left + joints.to_right);
        b.values[cell] = (real)joints.to_left;
        for (int side = 0; side < 6; side++)
            if (joints.neighbours[side] > cell)
                AT(links, cell, joints.neighbours[side] - cell - 1) =
                    (real)joints.conductances[side];
    }
    eliminate_band(links, d);
    substitute(links, T, b);
    field_free(&links), field_free(&d), field_free(&b);
    return (Result){.verdict = CONVERGED, .iterations = 1};
}

// The 2-norm of each cell's net inflow, or of the size of the terms that make that up.
static double norm_of(const Problem *problem, Field T, bool of_terms) {
    const RowResults rows = row_results(T.ny);
    ON_ALL_CORES(field_count(T))
    for (size_t row = 0; row < T.ny; row++)
        for (size_t i = 0; i < T.nx; i++) {
            const Joints joints = joints_of(problem, row, i);
            const double own = AT(T, row, i);
            double inflow = joints.to_left * (1 - own) - joints.to_right * own;
            double diagonal = joints.to_left + joints.to_right;
            for (int side = 0; side < 6; side++) {
                inflow += joints.conductances[side] * (T.values[joints.neighbours[side]] - own);
                diagonal += joints.conductances[side];
            }
            rows.of[row] += pow(of_terms ? 2 * diagonal * own : inflow, 2);
        }
    return problem->norm.scale * sqrt(sum_of_rows(rows));
}

static double remeasure(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings;
    return norm_of(problem, state->T, false);
}

static double rounding_floor(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings;
    return 4 * REAL_EPSILON * norm_of(problem, state->T, true);
}

static void set_defaults(const Problem *problem, Settings *settings) {
    settings->tolerance = problem->norm.tolerance;
    settings->max_iterations = 200;
}

const Method algebraic_multigrid = {
    .name = "algebraic multigrid",
    CHECKED_BY_ELIMINATION,
    .reference = solve,
    .set_defaults = set_defaults,
    .remeasure = remeasure,
    .rounding_floor = rounding_floor,
    .bench_side = 4096,
};
