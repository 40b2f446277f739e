#include "common/heat/body/results.h"

#include <stdlib.h>

#include "common/harness/base/cores.h"

// A flow or a heat counts as at least this share of the largest, and the range of the temperatures
// as this share of their range over a whole run.
static const double LEAST_SHARE = 0.1;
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

static void add_rims(Survey *survey, const Body *body, Field T) {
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

Readings *readings_create(void) {
    return allocate(1, sizeof(Readings));
}

Readings *readings_copy(const Readings *readings) {
    if (!readings)
        return NULL;
    const size_t count = readings->rows * (size_t)readings->width;
    Readings *copy = readings_create();
    *copy = *readings;
    copy->figures = allocate(count + 1, sizeof(Figure));
    for (size_t at = 0; at < count; at++)
        copy->figures[at] = readings->figures[at];
    return copy;
}

void readings_free(Readings *readings) {
    if (readings)
        free(readings->figures);
    free(readings);
}

typedef struct {
    Readings *readings;
    const Body *body;
    Field T;
    Survey survey;
    int filled;
    double least[NOT_ESTIMATED + 1]; // scale, in each unit
} Row;

static Column *add(Row *row, const char *name, Unit unit, double value) {
    Readings *readings = row->readings;
    const size_t at = readings->rows * (size_t)readings->width + (size_t)row->filled;
    readings->figures = with_room(readings->figures, at, sizeof(Figure));
    readings->figures[at] = (Figure){
        .value = value, .scale = fmax(unit == IN_DEGREES ? 0 : fabs(value), row->least[unit])};
    Column *column = &readings->columns[row->filled++];
    if (readings->rows == 0)
        *column = (Column){.name = name, .unit = unit, .clashes_with = -1};
    return column;
}

static bool has_surface(const Model *model, int part) {
    return part < 2 * model->mesh.dimensions || model->parts[part].kind == FIXED ||
           model->parts[part].kind == CONVECTIVE;
}

static int clash_of(const Row *row, int part) {
    return part_that_clashes_with(row->body, part, width_of(row->survey.range));
}

static Row begin_row(Readings *readings, const Body *body, Field T) {
    Row row = {.readings = readings, .body = body, .T = T, .survey = survey_of(body, T)};
    if (body->reads_rims)
        add_rims(&row.survey, body, T);
    const Survey *survey = &row.survey;
    const double resolution =
        1e4 * (double)(1 + body->steps_done) * temperature_resolution(body, survey);
    row.least[IN_DEGREES] =
        fmax(fmax(width_of(survey->range),
                  LEAST_SHARE * width_of(hull_of(body->visited, survey->range))),
             1e4 * resolution);
    double largest = fabs(survey->made);
    for (int p = 0; p < MAX_PARTS; p++)
        if (survey->parts[p].gross > largest && clash_of(&row, p) < 0)
            largest = survey->parts[p].gross;
    row.least[IN_WATTS] = fmax(LEAST_SHARE * largest, 1e4 * least_flow(body, survey));
    return row;
}

static void end_row(const Row *row) {
    row->readings->width = row->filled;
    row->readings->rows++;
}

// A heat flow, or with IN_JOULES its sum over the run.
static void add_exchanges(Row *row, Unit unit) {
    const Model *model = row->body->model;
    for (int p = 0; p < model->part_count; p++) {
        if (!has_surface(model, p))
            continue;
        Column *column =
            unit == IN_WATTS
                ? add(row, model->parts[p].names[HEAT_FLOW], unit, row->survey.parts[p].flow)
                : add(row, model->parts[p].names[HEAT], unit, row->body->energy.came_in[p]);
        column->sign = 1;
        if (column->clashes_with < 0)
            column->clashes_with =
                unit == IN_JOULES ? row->body->clashed_with[p] : clash_of(row, p);
    }
}

static void add_present_state(Row *row) {
    const Model *model = row->body->model;
    for (int p = 0; p < model->description->probe_count; p++)
        add(row, model->probes[p].name, IN_DEGREES,
            temperature_at(row->body, row->T, &model->probes[p].point))
            ->is_a_probe = true;
    const Range all = row->survey.range;
    Range on_surface = EMPTY_RANGE;
    for (int p = 0; p < MAX_PARTS; p++)
        on_surface = hull_of(on_surface, row->survey.parts[p].range);
    add(row, "min", IN_DEGREES, all.low)->is_on_a_rim = all.low == on_surface.low;
    add(row, "max", IN_DEGREES, all.high)->is_on_a_rim = all.high == on_surface.high;
    add_exchanges(row, IN_WATTS);
    add(row, "source", IN_WATTS, row->survey.made)->sign = 1;
}

int history_columns(const Model *model, Column columns[MAX_VALUES]) {
    int count = 0;
    columns[count++].name = "time";
    for (int p = 0; p < model->description->probe_count; p++)
        columns[count++].name = model->probes[p].name;
    columns[count++].name = "min";
    columns[count++].name = "max";
    for (int p = 0; p < model->part_count; p++)
        if (has_surface(model, p))
            columns[count++].name = model->parts[p].names[HEAT_FLOW];
    columns[count++].name = "source";
    columns[count++].name = "stored";
    return count;
}

void read_history_row(Readings *history, const Body *body, Field T, double time) {
    Row row = begin_row(history, body, T);
    add(&row, "time", NOT_ESTIMATED, time);
    add_present_state(&row);
    row.least[IN_JOULES] = 1e4 * energy_balance(body, T).rounding;
    add(&row, "stored", IN_JOULES, heat_stored(body, T));
    end_row(&row);
}

void settle_scales(Readings *history, double start) {
    const size_t width = (size_t)history->width, count = history->rows * width;
    double largest[NOT_ESTIMATED + 1] = {0};
    Range visited = EMPTY_RANGE;
    for (size_t at = has_start_row(history, start) ? width : 0; at < count; at++) {
        const Column *column = &history->columns[at % width];
        if (column->clashes_with < 0)
            largest[column->unit] = fmax(largest[column->unit], history->figures[at].scale);
        visited =
            column->unit == IN_DEGREES ? range_with(visited, history->figures[at].value) : visited;
    }
    for (size_t at = 0; at < count; at++) {
        const Unit unit = history->columns[at % width].unit;
        history->figures[at].scale = fmax(
            history->figures[at].scale, unit == IN_DEGREES ? fmax(largest[unit], width_of(visited))
                                                           : LEAST_SHARE * largest[unit]);
    }
}

static void add_surface_temperatures(Row *row, const Part *part, Exchange with) {
    const Range range = with.area > 0 ? with.range : (Range){NAN, NAN};
    add(row, part->names[SURFACE_MIN], IN_DEGREES, range.low)->is_on_a_rim = true;
    add(row, part->names[SURFACE_MEAN], IN_DEGREES,
        fmin(fmax(with.weighted_temperature / with.area, range.low), range.high));
    add(row, part->names[SURFACE_MAX], IN_DEGREES, range.high)->is_on_a_rim = true;
}

// In time, a flow that has died away counts as a hundredth of the mean one.
static void set_least_in_time(Row *row, EnergyBalance balance, double stored) {
    const Body *body = row->body;
    double largest =
        fmax(fabs(body->energy.made), fmax(fabs(stored), LEAST_SHARE * body->most_moved));
    for (int p = 0; p < MAX_PARTS; p++)
        if (body->clashed_with[p] < 0)
            largest = fmax(largest, fabs(body->energy.came_in[p]));
    row->least[IN_JOULES] = fmax(LEAST_SHARE * largest, 1e4 * balance.rounding);
    const double mean_flow =
        ratio_or_zero(row->least[IN_JOULES], body->reached - body->model->schedule.start);
    row->least[IN_WATTS] = fmax(row->least[IN_WATTS], LEAST_SHARE * mean_flow);
}

void read_values(Readings *values, const Body *body, Field T) {
    const Model *model = body->model;
    const bool is_steady = !body->network.stepping;
    const EnergyBalance balance = is_steady ? (EnergyBalance){0} : energy_balance(body, T);
    const double stored = is_steady ? 0 : heat_stored(body, T);
    Row row = begin_row(values, body, T);
    if (!is_steady) {
        set_least_in_time(&row, balance, stored);
        add(&row, "time", NOT_ESTIMATED, body->reached);
        add(&row, "step", NOT_ESTIMATED, model->schedule.step);
    }
    add_present_state(&row);
    if (!is_steady)
        add(&row, "storing", IN_WATTS, row.survey.storing)->sign = -1;
    add(&row, "imbalance", NOT_ESTIMATED, row.survey.imbalance);
    if (!is_steady) {
        add_exchanges(&row, IN_JOULES);
        add(&row, "heat_made", IN_JOULES, body->energy.made)->sign = 1;
        add(&row, "stored", IN_JOULES, stored)->sign = -1;
        add(&row, "energy_imbalance", NOT_ESTIMATED, balance.imbalance);
    }
    for (int p = FIRST_REGION; p < model->part_count; p++)
        add(&row, model->parts[p].names[EXTENT], AN_EXTENT, body->shapes.extents[p]);
    if (has(&model->description->parts[DOMAIN_PART], KEY_ISLANDS))
        add(&row, "islands", NOT_ESTIMATED, (double)body->islands)->is_a_count = true;
    for (int p = 0; p < model->part_count; p++)
        if (has_surface(model, p))
            add_surface_temperatures(&row, &model->parts[p], row.survey.parts[p]);
    end_row(&row);
}
