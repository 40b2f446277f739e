// Do the faces on the solid's surface hold what the file describes?
#include <math.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/base/random.h"
#include "common/harness/formats/palette.h"
#include "common/heat/body/body.h"

static const double TOLERATED = 0.01, TOLERATED_STAIRS = 0.02;
enum { POINTS_ON_AN_EDGE = 1 << 15, MOST_ON_A_FACE = 256, FACES_OF_A_STAIRCASE = 4096 };

#define FOR_EACH_PATCH_OF(patch, body, beyond)                                                     \
    FOR_EACH_PATCH (patch, body)                                                                   \
        if ((patch)->face.part == (beyond))

static double count_patches(const Body *body, const Part *part) {
    double count = 0;
    FOR_EACH_PATCH_OF (patch, body, part)
        count++;
    return count;
}

// At the nth of so many points on the face. In a volume no two of them share a coordinate.
static double value_on(const Problem *problem, const Formula *formula, const Patch *patch, int n,
                       int points) {
    const double shares[2] = {(n + 0.5) / points,
                              fmod(n * GOLDEN + random_at(1, 0, patch->face.own), 1)};
    Place place = middle_of(problem, patch);
    for (int axis = 0, used = 0; axis < axes_of(problem); axis++)
        if (axis != patch->side / 2)
            place.in[axis] += shares[used++ % 2] - 0.5;
    return formula_unchecked(formula, point_in(body_of(problem), place));
}

// How far the formula's sum over the middles of the faces is from its true one, as a share of its
// size. A temperature has no natural zero, so its size is its range.
static double edge_error(const Problem *problem, const Part *edge, const Formula *formula) {
    const Body *body = body_of(problem);
    if (!formula->uses_place)
        return 0;
    const int points = (int)fmin(MOST_ON_A_FACE, 2 + POINTS_ON_AN_EDGE / count_patches(body, edge));
    double excess = 0, size = 0, area = 0;
    Range range = EMPTY_RANGE;
    FOR_EACH_PATCH_OF (patch, body, edge) {
        const double middle = formula_unchecked(formula, point_in(body, middle_of(problem, patch)));
        const double share = patch->face.area / points;
        for (int n = 0; n < points; n++) {
            const double value = value_on(problem, formula, patch, n, points);
            if (!isfinite(value))
                continue;
            excess += share * (middle - value), size += share * fabs(value), area += share;
            range = range_with(range, value);
        }
    }
    if (formula == &edge->temperature)
        size = area * (range.high - range.low) + 1e-9 * size;
    return size > 0 ? fabs(excess) / size : 0;
}

static const char *edge_misfit(const Problem *problem, int side) {
    const Body *body = body_of(problem);
    const Part *edge = &body->parts[side];
    const Formula *const formulas[] = {&edge->flux, &edge->h, &edge->temperature};
    for (size_t f = 0; f < COUNT_OF(formulas); f++) {
        const double error = edge_error(problem, edge, formulas[f]);
        if (error > TOLERATED)
            return formatted("the cells get the %s of [%s] wrong by %.0f%%; put any step in it in "
                             "%s, or use more cells",
                             formulas[f]->entry->key, body->description->parts[side].name,
                             100 * error,
                             problem->nz     ? lines_keys(problem)
                             : side <= RIGHT ? "y_lines"
                                             : "x_lines");
    }
    return NULL;
}

static const char *staircase_misfit(const Problem *problem, int region) {
    const Body *body = body_of(problem);
    const Section *section = &body->description->parts[region];
    if (body->parts[region].kind != CONVECTIVE || has(section, KEY_SURFACE))
        return NULL;
    const double chance = FACES_OF_A_STAIRCASE / count_patches(body, &body->parts[region]);
    double stairs = 0, curve = 0;
    FOR_EACH_PATCH_OF (patch, body, &body->parts[region]) {
        const Face face = patch->face;
        if (random_at((uint64_t)patch->side, face.own / problem->nx, face.own % problem->nx) >=
            chance)
            continue;
        stairs += face.area;
        curve += face.area * true_surface_share(problem, cell_at(problem, face.own), patch->side);
    }
    if (stairs <= (1 + TOLERATED_STAIRS) * curve)
        return NULL;
    return formatted("the cells' staircase is %.0f%% %s than the surface of region %s, and so "
                     "passes too much heat; give it surface = smooth, or surface = stairs if the "
                     "steps are real",
                     100 * (stairs / curve - 1), problem->nz ? "larger" : "longer", section->name);
}

void check_surface_fit(const Problem *problem, Body *body) {
    for (int part = 0; part < body->description->part_count; part++) {
        const char *misfit =
            part < DOMAIN_PART ? edge_misfit(problem, part) : staircase_misfit(problem, part);
        body->parts[part].surface_misfit = misfit ? strdup(misfit) : NULL;
    }
}
