// The probes, the solid's surface and the heat that crosses it, and the regions' areas.
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/heat/time/in_time.h"

static Range range_of_cells(const Problem *problem, Field T) {
    Range *rows = allocate(T.ny, sizeof *rows);
    ON_ALL_CORES(field_count(T))
    for (size_t j = 0; j < T.ny; j++) {
        Range row = EMPTY_RANGE;
        for (size_t i = 0; i < problem->nx; i++)
            if (has_temperature(part_at(body_of(problem), j * T.nx + i)))
                row = range_with(row, AT(T, j, i));
        rows[j] = row;
    }
    Range range = EMPTY_RANGE;
    for (size_t j = 0; j < T.ny; j++)
        range = (Range){fmin(range.low, rows[j].low), fmax(range.high, rows[j].high)};
    free(rows);
    return range;
}

// The hottest and coldest places are often on the surface, so that counts too.
Survey survey_of(const Problem *problem, Field T) {
    const Body *body = body_of(problem);
    Survey survey = {.range = range_of_cells(problem, T)};
    survey.storing = body->network.course ? rate_of_storing(problem, T) : 0;
    survey.imbalance = body->source - survey.storing;
    for (int p = 0; p < MAX_PARTS; p++)
        survey.parts[p].range = EMPTY_RANGE;
    FOR_EACH_PATCH (patch, body) {
        const Face face = patch->face;
        const double heat = face.area * face_inflow(body, face, T);
        const double temperature = face_temperature(body, face, T);
        const double area = face.area * face.share;
        Exchange *with = &survey.parts[face.part - body->parts];
        with->flow += heat, with->gross += fabs(heat);
        with->conductance += face.area * face.conductance;
        with->area += area, with->weighted_temperature += area * temperature;
        with->range = range_with(with->range, temperature);
        survey.range = range_with(survey.range, temperature);
        survey.imbalance += heat;
    }
    return survey;
}

static bool has_surface(const Body *body, int part) {
    return part < 2 * dimensions_of(body->description) || body->parts[part].kind == FIXED ||
           body->parts[part].kind == CONVECTIVE;
}

static void add_surface_temperatures(Values *values, const Part *part, Exchange with) {
    const Range range = with.area > 0 ? with.range : (Range){NAN, NAN};
    values_add(values, part->names[SURFACE_MIN], range.low);
    values_add(values, part->names[SURFACE_MEAN],
               fmin(fmax(with.weighted_temperature / with.area, range.low), range.high));
    values_add(values, part->names[SURFACE_MAX], range.high);
}

static void add_readings(Values *values, const Problem *problem, Field T, const Survey *survey) {
    const Body *body = body_of(problem);
    const Description *d = body->description;
    for (int p = 0; p < d->probe_count; p++)
        values_add(values, body->probes[p].name,
                   probe_temperature(problem, T, body->probes[p].place));
    values_add(values, "min", survey->range.low);
    values_add(values, "max", survey->range.high);
    for (int p = 0; p < d->part_count; p++)
        if (has_surface(body, p))
            values_add(values, body->parts[p].names[HEAT_FLOW], survey->parts[p].flow);
    values_add(values, "source", body->source);
}

Values body_readings(const Problem *problem, Field T) {
    const Survey survey = survey_of(problem, T);
    Values values = {0};
    add_readings(&values, problem, T, &survey);
    values_add(&values, "stored", heat_stored(problem, T));
    return values;
}

static void add_energy(Values *values, const Problem *problem, Field T) {
    const Body *body = body_of(problem);
    const Energy energy = energy_of(problem, T);
    for (int p = 0; p < body->description->part_count; p++)
        if (has_surface(body, p))
            values_add(values, body->parts[p].names[HEAT], energy.came_in[p]);
    values_add(values, "heat_made", energy.made);
    values_add(values, "stored", energy.stored);
    values_add(values, "energy_imbalance", energy.imbalance);
}

Values body_values(const Problem *problem, const State *state) {
    const Body *body = body_of(problem);
    const Description *d = body->description;
    const Course *course = body->network.course;
    const Survey survey = survey_of(problem, state->T);
    Values values = {0};
    if (course) {
        values_add(&values, "time", course_time(course, (double)course->steps_done));
        values_add(&values, "step", course->step);
    }
    add_readings(&values, problem, state->T, &survey);
    if (course)
        values_add(&values, "storing", survey.storing);
    values_add(&values, "imbalance", survey.imbalance);
    if (course)
        add_energy(&values, problem, state->T);
    for (int p = FIRST_REGION; p < d->part_count; p++)
        values_add(&values, body->parts[p].names[AREA], body->parts[p].area);
    if (has(&d->parts[DOMAIN_PART], KEY_ISLANDS))
        values_add(&values, "islands", (double)body->islands);
    for (int p = 0; p < d->part_count; p++)
        if (has_surface(body, p))
            add_surface_temperatures(&values, &body->parts[p], survey.parts[p]);
    return values;
}

// The mean of what enters by the low side of a cell and leaves by the high one.
static double flux_through(const Problem *problem, Field T, Cell cell, int axis) {
    const Body *body = body_of(problem);
    return (face_inflow(body, face_of(problem, cell, 2 * axis), T) -
            face_inflow(body, face_of(problem, cell, 2 * axis + 1), T)) /
           2;
}

void body_annotate(const Problem *problem, const State *state, View *view) {
    const Body *body = body_of(problem);
    view->material = field_of_size(problem_size(problem));
    for (int axis = 0; axis < axes_of(problem); axis++)
        view->heat_flux[axis] = field_of_size(problem_size(problem));
    FOR_EACH_CELL (cell, problem, 0, problem->rows) {
        const int part = body->part_of[cell.at];
        view->material.values[cell.at] = part == HOLE ? -1 : part - DOMAIN_PART;
        for (int axis = 0; axis < axes_of(problem) && body->parts[part].kind == SOLID; axis++)
            view->heat_flux[axis].values[cell.at] = flux_through(problem, state->T, cell, axis);
    }
}
