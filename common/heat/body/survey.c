#include "common/heat/body/survey.h"

#include <stdlib.h>

#include "common/harness/base/cores.h"

static const double NEGLIGIBLE = 1e-12; // of all the flows

// A cut cell's unknown is a real temperature only if its centre lies in its own material.
static bool is_seen(const Body *body, size_t cell) {
    const CutCell *cut = cut_at(&body->shapes, cell);
    return has_temperature(part_at(body, cell)) &&
           (!cut || cut->centre_is_owners || !is_solid(body, cell));
}

static Range range_of_cells(const Body *body, Field T) {
    Range *rows = allocate(T.ny, sizeof *rows);
    ON_ALL_CORES(field_count(T))
    for (size_t j = 0; j < T.ny; j++) {
        Range row = EMPTY_RANGE;
        for (size_t i = 0; i < T.nx; i++)
            if (is_seen(body, j * T.nx + i))
                row = range_with(row, AT(T, j, i));
        rows[j] = row;
    }
    Range range = EMPTY_RANGE;
    for (size_t j = 0; j < T.ny; j++)
        range = hull_of(range, rows[j]);
    free(rows);
    for (size_t cell = 0; cell < body->cells && range.low > range.high; cell++)
        range = is_solid(body, cell) ? range_with(range, T.values[cell]) : range;
    return range;
}

// The hottest and coldest places are often on the surface, so that counts too.
Survey survey_of(const Body *body, Field T) {
    Survey survey = {.range = range_of_cells(body, T),
                     .made = heat_made_now(body, T),
                     .storing = rate_of_storing(body, T)};
    survey.imbalance = survey.made - survey.storing;
    for (int p = 0; p < MAX_PARTS; p++)
        survey.parts[p].range = EMPTY_RANGE;
    FOR_EACH_PATCH (patch, body) {
        const Face *face = &patch->face;
        const double heat = face->area * face_inflow(body, face, T);
        const double temperature = face_temperature(body, face, T), area = face->area * face->share;
        Exchange *with = &survey.parts[number_of(body, face->part)];
        with->flow += heat, with->gross += fabs(heat);
        with->conductance += face->area * face->conductance;
        with->area += area, with->weighted_temperature += area * temperature;
        with->range = range_with(with->range, temperature);
        survey.range = range_with(survey.range, temperature);
        survey.imbalance += heat;
    }
    return survey;
}

// Whether the surface ends or bends at this side of a cell on it, or may have a kink there.
static bool is_rim(const Body *body, Cell cell, int side, int outward) {
    const Paint *paints = body->shapes.paints;
    if (side / 2 == outward / 2)
        return false;
    if (is_on_edge(&body->mesh, cell, side))
        return true;
    const Cell next = cell_beyond(&body->mesh, cell, side);
    return paints[next.at].part != paints[cell.at].part ||
           (!is_on_edge(&body->mesh, cell, outward) &&
            paints[cell_beyond(&body->mesh, next, outward).at].part !=
                paints[cell_beyond(&body->mesh, cell, outward).at].part);
}

// Just short of each rim of a face, and of each corner between two.
static Range range_on_rims(const Body *body, Field T, const Patch *patch) {
    const Face *face = &patch->face;
    const Cell cell = cell_at(&body->mesh, face->own);
    const Box inner = box_between(&body->mesh, cell, cell, &body->model->whole);
    Range range = EMPTY_RANGE;
    for (int one = 0; one < 2 * body->mesh.dimensions; one++)
        for (int other = one;
             other < 2 * body->mesh.dimensions && is_rim(body, cell, one, patch->side); other++) {
            if (other != one && (other / 2 == one / 2 || !is_rim(body, cell, other, patch->side)))
                continue;
            Point point = at_present(body, face->middle, 0);
            point.at[one / 2] = one % 2 ? inner.of[one / 2].high : inner.of[one / 2].low;
            point.at[other / 2] = other % 2 ? inner.of[other / 2].high : inner.of[other / 2].low;
            const bool is_held = face->part->kind == FIXED && face->contact == 0;
            range = range_with(range, is_held ? formula_unchecked(&face->part->temperature, &point)
                                              : temperature_in_cell(body, T, cell, &point));
        }
    return range;
}

void add_rims(Survey *survey, const Body *body, Field T) {
    FOR_EACH_PATCH (patch, body) {
        if (patch->side == WITHIN_THE_CELL ||
            is_near_a_cut(body, cell_at(&body->mesh, patch->face.own)))
            continue;
        Range *range = &survey->parts[number_of(body, patch->face.part)].range;
        *range = hull_of(*range, range_on_rims(body, T, patch));
        survey->range = hull_of(survey->range, *range);
    }
}

void temperatures_by_part(const Body *body, Field T, Range ranges[MAX_PARTS]) {
    const Survey survey = survey_of(body, T);
    for (int p = 0; p < MAX_PARTS; p++)
        ranges[p] = survey.parts[p].range;
    for (size_t cell = 0; cell < body->cells; cell++)
        for (int p = 0; p < PROPERTIES && is_solid(body, cell) && is_seen(body, cell); p++) {
            const int giver = body->shapes.paints[cell].givers[p];
            ranges[giver] = giver ? range_with(ranges[giver], T.values[cell]) : ranges[giver];
        }
}

// The last digit of the temperatures. An answer that is zero everywhere has none, and 1 stands in.
double temperature_resolution(const Body *body, const Survey *survey) {
    const double size = fmax(fabs(survey->range.low), fabs(survey->range.high));
    return DBL_EPSILON *
           (body->network.magnitude > 0 || (body->network.stepping && size > 0) ? size : 1);
}

// What ten thousand times that last digit would drive through the weakest link.
double least_flow(const Body *body, const Survey *survey) {
    double gross = 0;
    for (int p = 0; p < MAX_PARTS; p++)
        gross += survey->parts[p].gross;
    return fmax(NEGLIGIBLE * gross,
                1e4 * body->network.weakest * temperature_resolution(body, survey));
}
