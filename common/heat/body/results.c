#include "common/heat/body/results.h"

#include <stdlib.h>

// A flow or a heat counts as at least this share of the largest, and the range of the temperatures
// as this share of their range over a whole run.
static const double LEAST_SHARE = 0.1;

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
