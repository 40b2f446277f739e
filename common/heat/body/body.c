#include "common/heat/body/body.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/cores.h"

static const double RESIDUAL_TOLERANCE = 1e-8;

void note_flaw(Body *body, int line, const char *format, ...) {
    if (body->flaw)
        return;
    char text[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    body->flaw = strdup(text);
    body->flaw_line = line;
}

void refuse_flaw(const Body *body) {
    blame(body->model->description->path, body->flaw_line);
    fail(EXIT_USAGE, "%s", body->flaw);
}

static void require_parts(Body *body) {
    const Model *model = body->model;
    bool has_solid = false;
    for (size_t cell = 0; cell < body->cells && !has_solid; cell++)
        has_solid = is_solid(body, cell);
    for (int p = DOMAIN_PART; p < model->part_count; p++) {
        const Section *section = model->parts[p].section;
        if (p >= FIRST_REGION && body->shapes.extents[p] == 0)
            note_flaw(body, section->line,
                      "region %s is empty: it lies outside the domain, or later regions cover it. "
                      "Check its units",
                      section->name);
        if (has(section, KEY_POWER) && body->shapes.heated_volumes[p] == 0)
            note_flaw(body, section->entries[KEY_POWER].line,
                      "this power has no solid to heat: holes or later regions take it all");
        body->power_shares[p] = has(section, KEY_POWER) ? 1 / body->shapes.heated_volumes[p] : 1;
    }
    if (!has_solid)
        note_flaw(body, 0, "its regions leave no solid cell to solve for");
}

static void require_anchor(Body *body) {
    if (field_largest_magnitude(body->network.d) == 0)
        note_flaw(body, 0,
                  "nothing determines the temperature: the solid must touch an edge or a region "
                  "that has a temperature, or h and ambient");
}

static void require_probes(Body *body) {
    const Description *d = body->model->description;
    for (int p = 0; p < d->probe_count; p++)
        if (isnan(temperature_at(body, body->source, &body->model->probes[p].point)))
            note_flaw(body, d->probes[p].line,
                      "probe %s lies in a piece that was dropped, or is too small for the cells; "
                      "move it onto the rest of the solid",
                      d->probes[p].name);
}

// In time, every piece has its own past to go by, and so none is an island.
static void build(Body *body) {
    const bool is_steady = !is_in_time(body->model->description);
    require_parts(body);
    if (!body->flaw)
        paint_conductivities(body, (Field){0});
    if (body->flaw)
        return;
    paint_sources(body);
    if (!is_steady)
        paint_capacities(body);
    join_cells(body, (Field){0});
    add_surface_and_sources(body);
    if (is_steady)
        require_anchor(body);
    if (is_steady && !body->flaw)
        settle_islands(body);
    if (!body->flaw)
        require_probes(body);
    find_junctions(body);
}

Body *body_create(const Model *model, const Mesh *mesh) {
    Body *body = allocate(1, sizeof *body);
    const Size size = mesh_size(mesh);
    *body = (Body){.model = model,
                   .mesh = *mesh,
                   .cells = cells_in_mesh(mesh),
                   .shapes = shapes_create(model, mesh),
                   .time = model->schedule.start,
                   .reached = model->schedule.start,
                   .visited = EMPTY_RANGE,
                   .network = network_create(size),
                   .source = field_of_size(size)};
    if (is_in_time(model->description))
        body->network.stepping = time_steps_create(size);
    for (int p = 0; p < MAX_PARTS; p++)
        body->clashed_with[p] = -1;
    build(body);
    network_finish(&body->network, body->baseline, RESIDUAL_TOLERANCE);
    return body;
}

void body_update(Body *body, Field T) {
    set_fixed_cells(body, T);
    if (body->model->is_nonlinear)
        paint_conductivities(body, T);
    if (body->flaw)
        return;
    update_sources(body, T);
    join_cells(body, T);
    add_surface_and_sources(body);
}

void body_free(Body *body) {
    if (!body)
        return;
    for (int axis = AXES - 1; axis >= 0; axis--)
        if (axis == X_AXIS || body->conductivity[axis].values != body->conductivity[X_AXIS].values)
            field_free(&body->conductivity[axis]);
    Field *const fields[] = {&body->contact, &body->source,        &body->steady_source,
                             &body->cooling, &body->linearised_at, &body->capacity,
                             &body->initial, &body->remainder};
    for (size_t f = 0; f < COUNT_OF(fields); f++)
        field_free(fields[f]);
    network_free(&body->network);
    shapes_free(&body->shapes);
    free(body->varying_sources.list), free(body->varying_capacities.list);
    free(body->surface), free(body->junctions), free(body->flaw);
    free(body);
}

// No conductance leads to a fixed cell, so its value is there only to be seen.
void set_fixed_cells(const Body *body, Field T) {
    ON_ALL_CORES(body->cells)
    for (size_t at = 0; at < body->cells; at++) {
        if (part_at(body, at)->kind != FIXED)
            continue;
        const CutCell *cut = cut_at(&body->shapes, at);
        const Point place = cut && !cut->centre_is_owners
                                ? cut->pieces[cut->owner].point
                                : centre_of(&body->mesh, cell_at(&body->mesh, at));
        const Point point = at_present(body, place, 0);
        T.values[at] = formula_at(&part_at(body, at)->temperature, &point);
    }
}

Field starting_temperatures(const Body *body) {
    const Model *model = body->model;
    const Field T = field_of_size(mesh_size(&body->mesh));
    const Raster *given = formula_raster(&model->start);
    const double uniform = model->is_nonlinear ? model->whole.of[TEMPERATURE].low : body->baseline;
    ON_ALL_CORES(body->cells)
    FOR_EACH_CELL (cell, &body->mesh, 0, rows_in(&body->mesh)) {
        if (!is_solid(body, cell.at))
            continue;
        if (given)
            T.values[cell.at] =
                raster_mean(given, box_between(&body->mesh, cell, cell, &model->whole).of);
        else
            T.values[cell.at] = body->initial.values ? body->initial.values[cell.at] : uniform;
    }
    set_fixed_cells(body, T);
    return T;
}
