// The library against a direct solve, on seeded problems of every sort.
#include <relax/solver.h>

#include "common/harness/base/random.h"
#include "common/harness/base/real.h"
#include "tests/support/shell.h"

enum { SEEDS_A_TEST = 50, MOST_CELLS = 512 };

typedef struct {
    relax_problem problem;
    relax_load load;
    size_t n;
    double k[MOST_CELLS], d[MOST_CELLS], f[MOST_CELLS], faces[3][2 * MOST_CELLS];
    long double links[MOST_CELLS][MOST_CELLS], anchors[MOST_CELLS], b[MOST_CELLS], u[MOST_CELLS];
    size_t piece_of[MOST_CELLS];
    bool floats[MOST_CELLS + 1]; // by piece, which count from 1
} Case;

static uint64_t seed;
static size_t draws;

static double chance(void) {
    return random_at(seed, 0, draws++);
}

static size_t below(size_t limit) {
    return (size_t)(chance() * (double)limit);
}

static int axes_of(const Case *c) {
    return c->problem.cells[2] ? 3 : 2;
}

static double volume_of(const Case *c) {
    return c->problem.spacing[0] * c->problem.spacing[1] *
           (c->problem.cells[2] ? c->problem.spacing[2] : 1);
}

static void choose_grid(Case *c) {
    const bool is_volume = below(2), is_stretched = below(3) == 0, is_insulated = below(5) == 0;
    c->n = 1;
    for (size_t axis = 0; axis < (is_volume ? 3 : 2); axis++) {
        c->n *= c->problem.cells[axis] = below(6) == 0 ? 1 : 1 + below(is_volume ? 8 : 22);
        c->problem.spacing[axis] = is_stretched ? pow(30, chance()) : 0.1;
        const bool wraps = below(4) == 0;
        for (size_t side = 2 * axis; side < 2 * axis + 2; side++) {
            c->problem.sides[side] = wraps                      ? RELAX_PERIODIC
                                     : is_insulated || below(2) ? RELAX_INSULATED
                                                                : RELAX_FIXED;
            c->load.side_values[side] = chance();
        }
    }
}

static void choose_material(Case *c) {
    const double contrast = pow(1e3, (double)below(4)), holes = 0.2 * (double)below(3);
    const bool has_two_phases = below(2), has_diagonal = below(4) == 0;
    for (size_t cell = 0; cell < c->n; cell++) {
        c->k[cell] = cell > 0 && chance() < holes
                         ? 0
                         : pow(contrast, has_two_phases ? round(chance()) : chance());
        c->d[cell] = has_diagonal && c->k[cell] > 0 ? chance() : 0;
    }
    c->problem.conductivity = c->k;
    c->problem.diagonal = has_diagonal ? c->d : NULL;
}

// Fills in the matrix, and the same conductances as the library would take them.
static void join_along(Case *c, size_t axis, size_t stride) {
    const size_t length = c->problem.cells[axis];
    const relax_side *sides = &c->problem.sides[2 * axis];
    const double factor = volume_of(c) / pow(c->problem.spacing[axis], 2);
    for (size_t cell = 0; cell < c->n; cell++) {
        const size_t index = cell / stride % length,
                     low_face = cell + cell / stride / length * stride;
        const bool is_end[2] = {index == 0, index == length - 1};
        const size_t other = is_end[0] ? cell + (length - 1) * stride : cell - stride;
        if (other != cell && (!is_end[0] || sides[0] == RELAX_PERIODIC) &&
            c->k[cell] * c->k[other] > 0) {
            const double conductance = c->faces[axis][low_face] =
                2 * factor / (1 / c->k[cell] + 1 / c->k[other]);
            c->links[cell][other] += conductance;
            c->links[other][cell] += conductance;
        }
        for (size_t end = 0; end < 2; end++)
            if (is_end[end] && sides[end] == RELAX_FIXED) {
                const long double conductance = c->faces[axis][low_face + end * stride] =
                    2 * factor * c->k[cell];
                c->anchors[cell] += conductance;
                c->b[cell] += conductance * c->load.side_values[2 * axis + end];
            }
    }
}

static void label_piece(Case *c, size_t cell, size_t piece) {
    c->piece_of[cell] = piece;
    c->floats[piece] &= c->anchors[cell] == 0;
    for (size_t other = 0; other < c->n; other++)
        if (c->links[cell][other] > 0 && !c->piece_of[other])
            label_piece(c, other, piece);
}

static long double mean_if_floating(const Case *c, const long double *values, size_t cell) {
    long double sum = 0, count = 0;
    for (size_t other = 0; other < c->n; other++)
        if (c->piece_of[other] == c->piece_of[cell])
            sum += values[other], count++;
    return c->floats[c->piece_of[cell]] ? sum / count : 0;
}

static void remove_floating_means(const Case *c, long double *values) {
    long double means[MOST_CELLS];
    for (size_t cell = 0; cell < c->n; cell++)
        means[cell] = mean_if_floating(c, values, cell);
    for (size_t cell = 0; cell < c->n; cell++)
        values[cell] -= means[cell];
}

static void choose_source(Case *c) {
    const bool has_source = below(4) > 0;
    long double f[MOST_CELLS];
    for (size_t cell = 0; cell < c->n; cell++)
        f[cell] = has_source ? chance() : 0;
    remove_floating_means(c, f);
    for (size_t cell = 0; cell < c->n; cell++) {
        c->f[cell] = (double)f[cell];
        c->b[cell] += f[cell] * volume_of(c);
    }
    c->load.source = c->f;
}

// Elimination that never subtracts, in long double. A floating piece's last cell gets zero.
static void solve_directly(Case *c) {
    long double pivots[MOST_CELLS];
    for (size_t p = 0; p < c->n; p++) {
        pivots[p] = c->anchors[p];
        for (size_t j = p + 1; j < c->n; j++)
            pivots[p] += c->links[p][j];
        for (size_t i = p + 1; i < c->n; i++) {
            if (c->links[p][i] == 0)
                continue;
            const long double share = c->links[p][i] / pivots[p];
            c->anchors[i] += share * c->anchors[p];
            c->b[i] += share * c->b[p];
            for (size_t j = i + 1; j < c->n; j++)
                c->links[i][j] += share * c->links[p][j];
        }
    }
    for (size_t p = c->n; p-- > 0;) {
        long double sum = c->b[p];
        for (size_t j = p + 1; j < c->n; j++)
            sum += c->links[p][j] * c->u[j];
        c->u[p] = pivots[p] > 0 ? sum / pivots[p] : 0;
    }
    remove_floating_means(c, c->u);
}

static Case *case_create(void) {
    Case *c = allocate(1, sizeof *c);
    choose_grid(c);
    choose_material(c);
    for (size_t axis = 0, stride = 1; axis < (size_t)axes_of(c); stride *= c->problem.cells[axis++])
        join_along(c, axis, stride);
    for (size_t cell = 0; cell < c->n; cell++)
        c->anchors[cell] += c->d[cell] * volume_of(c);
    for (size_t cell = 0, pieces = 0; cell < c->n; cell++)
        if (!c->piece_of[cell]) {
            c->floats[++pieces] = true;
            label_piece(c, cell, pieces);
        }
    choose_source(c);
    solve_directly(c);
    return c;
}

static void expect_solved(relax_solver *solver, const Case *c, const char *given) {
    double u[MOST_CELLS], error = 0, low = INFINITY, high = -INFINITY;
    relax_report report;
    cr_assert_eq(relax_set_up(solver, &c->problem), RELAX_OK, "seed %d: %s", (int)seed,
                 relax_message(solver));
    cr_assert_eq(relax_solve(solver, &c->load, u, NULL, &report), RELAX_OK, "seed %d: %s",
                 (int)seed, relax_message(solver));
    for (size_t cell = 0; cell < c->n; cell++) {
        error = larger(error, fabs(u[cell] - (double)c->u[cell]));
        if (c->k[cell] > 0)
            low = fmin(low, (double)c->u[cell]), high = fmax(high, (double)c->u[cell]);
    }
    const double allowed = 1e-8 * (high - low) + 1e-13 * fmax(high, -low);
    cr_expect(error <= allowed,
              "seed %d, by %s: off by %g where %g is allowed, after %d iterations", (int)seed,
              given, error, allowed, report.iterations);
}

static bool has_any_face(const Case *c) {
    for (size_t at = 0; at < COUNT_OF(c->faces[0]); at++)
        if (c->faces[0][at] + c->faces[1][at] + c->faces[2][at] > 0)
            return true;
    return false;
}

ParameterizedTestParameters(library, agrees_with_a_direct_solve) {
    const char *batches = getenv("RELAX_SEED_BATCHES");
    return indices_below(batches ? strtoul(batches, NULL, 10) : 4);
}

ParameterizedTest(size_t *batch, library, agrees_with_a_direct_solve, .timeout = 600) {
    relax_solver *solver = NULL;
    relax_create(&solver, -1);
    for (seed = *batch * SEEDS_A_TEST; seed < (*batch + 1) * SEEDS_A_TEST; seed++) {
        draws = 0;
        Case *c = case_create();
        expect_solved(solver, c, "conductivity");
        c->problem.conductivity = NULL;
        for (int axis = 0; axis < 3; axis++)
            c->problem.conductances[axis] = c->faces[axis];
        if (seed % 2 && has_any_face(c))
            expect_solved(solver, c, "conductances");
        free(c);
    }
    relax_destroy(solver);
}
