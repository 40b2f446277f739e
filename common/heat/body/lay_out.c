// From a description to a problem, and its start.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/heat/geometry/grid.h"
#include "common/heat/reader/spelling.h"
#include "common/heat/time/in_time.h"

static bool is_axisymmetric(const Problem *problem, const Description *d) {
    static const char *const geometries[] = {"planar", "axisymmetric"};
    const Entry *entries = d->parts[DOMAIN_PART].entries, *entry = &entries[KEY_GEOMETRY];
    blame(d->path, entry->line);
    const bool round = entry->text && find_word(entry->text, geometries, 2, "geometry") == 1;
    if (round && problem->nz)
        fail(EXIT_USAGE, "an axisymmetric problem is drawn flat; leave out geometry or depth");
    blame(d->path, entries[KEY_X0].line);
    if (round && problem->x0 < 0)
        fail(EXIT_USAGE, "x is the radius in an axisymmetric problem, so x0 cannot be negative");
    blame(d->path, d->parts[LEFT].line);
    if (round && problem->x0 == 0 && body_of(problem)->parts[LEFT].kind != INSULATED)
        fail(EXIT_USAGE, "the left edge is the axis, which has no area for heat to cross; leave "
                         "out [left], or give an inner radius as x0");
    blame(NULL, 0);
    return round;
}

static Kind kind_of(const Section *section, bool is_edge) {
    if (has(section, KEY_TEMPERATURE))
        return FIXED;
    if (has(section, KEY_H))
        return CONVECTIVE;
    if (is_edge)
        return has(section, KEY_FLUX) || has(section, KEY_POWER) ? FLUX : INSULATED;
    return has(section, KEY_VOID) ? INSULATED : SOLID;
}

static bool is_smooth(const Entry *entry) {
    static const char *const surfaces[] = {"stairs", "smooth"};
    blame(entry->path, entry->line);
    const bool smooth = entry->text && find_word(entry->text, surfaces, 2, "value of surface") == 1;
    blame(NULL, 0);
    return smooth;
}

static Part part_create(const Section *section, bool is_edge, bool is_volume) {
    const struct {
        const char *before, *after;
    } names[PART_RESULTS] = {[HEAT_FLOW] = {"heat_flow", ""},
                             [HEAT] = {"heat", ""},
                             [AREA] = {is_volume ? "volume" : "area", ""},
                             [SURFACE_MIN] = {"surface", ".min"},
                             [SURFACE_MEAN] = {"surface", ".mean"},
                             [SURFACE_MAX] = {"surface", ".max"}};
    const Entry *entries = section->entries;
    const Kind kind = kind_of(section, is_edge);
    Part part = {.kind = kind,
                 .temperature =
                     formula_create(&entries[kind == FIXED ? KEY_TEMPERATURE : KEY_AMBIENT]),
                 .flux = formula_create(&entries[KEY_FLUX]),
                 .h = formula_create(&entries[KEY_H]),
                 .is_smooth = is_smooth(&entries[KEY_SURFACE])};
    for (int r = 0; r < PART_RESULTS; r++)
        part.names[r] =
            strdup(formatted("%s.%s%s", names[r].before, section->name, names[r].after));
    return part;
}

static void place_grid(Problem *problem, Body *body, Size even) {
    const Description *d = body->description;
    require_few_enough(problem_size(problem));
    const Axis x = body->axes[X_AXIS] = axis_create(d, X_AXIS, even.nx, problem->nx);
    const Axis y = body->axes[Y_AXIS] = axis_create(d, Y_AXIS, even.ny, problem->ny);
    const Axis z = body->axes[Z_AXIS] =
        problem->nz ? axis_create(d, Z_AXIS, even.nz, problem->nz) : (Axis){1, 0, 1, NULL};
    problem_use_cells(problem);
    problem->x0 = x.start, problem->dx = x.length / (double)x.cells, problem->x_faces = x.faces;
    problem->y0 = y.start, problem->dy = y.length / (double)y.cells, problem->y_faces = y.faces;
    problem->z0 = z.start, problem->dz = z.length / (double)z.cells, problem->z_faces = z.faces;
}

static Field initial_field(const Problem *problem, const Body *body) {
    const Description *d = body->description;
    Property initial = property_create(&d->time.entries[KEY_INITIAL], body->axes, cells_in(d));
    const Field T = field_of_size(problem_size(problem));
    FOR_EACH_CELL (cell, problem, 0, problem->rows)
        if (part_at(body, cell.at)->kind == SOLID) {
            const Spot centre = spot_in(body, centre_of(cell));
            T.values[cell.at] =
                formula_checked(&initial.formula, property_at(&initial, centre), centre.point);
        }
    property_free(&initial);
    return T;
}

// In time, every piece has its own past to go by, and so none is an island.
void lay_out(Problem *problem, const Description *d, Size even, Schedule schedule) {
    Body *body = problem->details = allocate(1, sizeof *body);
    problem->title = d->path;
    body->description = d;
    body->schedule = schedule;
    body->time = schedule.start;
    place_grid(problem, body, even);
    for (int p = 0; p < d->part_count; p++)
        body->parts[p] = part_create(&d->parts[p], p < DOMAIN_PART, problem->nz > 0);
    body->parts[HOLE].kind = INSULATED;
    body->axisymmetric = is_axisymmetric(problem, d);
    body->brushes = brushes_create(d, body->axes);
    body->network = network_of_size(problem_size(problem));
    paint(problem, body);
    check_cell_fit(problem, body);
    assemble(problem, body);
    if (is_in_time(d)) {
        follow_time(problem, body);
        body->initial = initial_field(problem, body);
    } else {
        settle_islands(problem, body);
    }
    check_surface_fit(problem, body);
    place_probes(problem, body);
    network_finish(problem, body->baseline, 1e-8);
    if (is_in_time(d))
        problem->magnitude = fmax(1, field_largest_magnitude(body->initial));
}

void body_release(Problem *problem) {
    Body *body = problem->details;
    for (Part *part = body->parts; part < body->parts + body->description->part_count; part++) {
        formula_free(&part->temperature), formula_free(&part->flux), formula_free(&part->h);
        free(part->misfit), free(part->surface_misfit);
        for (int r = 0; r < PART_RESULTS; r++)
            free(part->names[r]);
    }
    for (int p = 0; p < body->description->probe_count; p++)
        free(body->probes[p].name);
    for (int axis = ALL_AXES - 1; axis >= 0; axis--) {
        if (axis == X_AXIS || body->conductivity[axis].values != body->conductivity[X_AXIS].values)
            field_free(&body->conductivity[axis]);
        free(body->axes[axis].faces);
    }
    field_free(&body->remainder), field_free(&body->initial);
    network_free(&body->network);
    brushes_free(&body->brushes, true);
    free(body->source_part), free((void *)body->first_patches);
    free(body->part_of), free(body->surface);
    free(body);
}

void body_warn_of_misfits(const Problem *problem) {
    const Body *body = body_of(problem);
    for (int p = 0; p < body->description->part_count; p++) {
        blame(body->description->path, body->description->parts[p].line);
        if (body->parts[p].misfit)
            print_warning("%s", body->parts[p].misfit);
        if (body->parts[p].surface_misfit)
            print_warning("%s", body->parts[p].surface_misfit);
    }
    blame(NULL, 0);
    if (body->network.course)
        warn_of_jumps(problem);
}

// No conductance leads to a pinned cell, so its value is there only to be seen.
void pin_cells(const Problem *problem, Field T) {
    const Body *body = body_of(problem);
    FOR_EACH_CELL (cell, problem, 0, problem->rows)
        if (part_at(body, cell.at)->kind == FIXED)
            T.values[cell.at] =
                formula_at(&part_at(body, cell.at)->temperature, point_in(body, centre_of(cell)));
}

State body_start(const Problem *problem) {
    const Body *body = body_of(problem);
    const State state = start_at_zero(problem);
    ON_ALL_CORES(problem->unknowns)
    for (size_t cell = 0; cell < problem->unknowns; cell++)
        if (part_at(body, cell)->kind == SOLID)
            state.T.values[cell] =
                body->initial.values ? body->initial.values[cell] : body->baseline;
    pin_cells(problem, state.T);
    return state;
}

void body_blank(const Problem *problem, State *state) {
    for (size_t cell = 0; cell < problem->unknowns; cell++)
        if (!has_temperature(part_at(body_of(problem), cell)))
            state->T.values[cell] = NAN;
}
