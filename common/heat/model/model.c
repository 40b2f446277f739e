#include "common/heat/model/model.h"

#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/geometry/grid.h"
#include "common/heat/model/material.h"
#include "common/heat/reader/mask.h"
#include "common/heat/reader/property.h"
#include "common/heat/reader/spelling.h"

static const double USUAL_ACCURACY = 0.01, FINEST_ACCURACY = 1e-6, COARSEST_ACCURACY = 0.5;
static const Range SEARCHED_FOR_BENDS = {-300, 6000}; // degrees
enum { MOST_BENDS = 100000 };

// Which of two words an entry has. If it was not given, the first.
static bool says_second(const Entry *entry, const char *first, const char *second) {
    blame(entry->path, entry->line);
    const char *const words[] = {first, second};
    const bool is_second =
        entry->text && find_word(entry->text, words, 2, formatted("value of %s", entry->key)) == 1;
    blame(NULL, 0);
    return is_second;
}

static Kind kind_of(const Section *section, bool is_edge) {
    if (has(section, KEY_TEMPERATURE))
        return FIXED;
    if (has(section, KEY_AMBIENT))
        return CONVECTIVE;
    if (is_edge)
        return has(section, KEY_FLUX) || has(section, KEY_POWER) ? FLUX : INSULATED;
    return has(section, KEY_VOID) ? INSULATED : SOLID;
}

static Key key_for(const Section *section, int property) {
    if (property == CONTACT)
        return KEY_CONTACT_RESISTANCE;
    if (property == SOURCE)
        return has(section, KEY_POWER) ? KEY_POWER : KEY_SOURCE;
    if (property == CAPACITY)
        return has(section, KEY_DENSITY) ? KEY_DENSITY : KEY_CAPACITY;
    const Key own = (Key)(KEY_CONDUCTIVITY_X + property);
    return has(section, own) ? own : KEY_CONDUCTIVITY;
}

static bool is_needed(const Description *d, int property) {
    bool has_contact = false;
    for (int p = DOMAIN_PART; p < d->part_count; p++)
        has_contact |= has(&d->parts[p], KEY_CONTACT_RESISTANCE);
    return property == CONTACT    ? has_contact
           : property == CAPACITY ? is_in_time(d)
                                  : property != Z_AXIS || dimensions_of(d) == 3;
}

static void find_capacity_bends(const Model *model, Part *part) {
    Box box = model->whole;
    box.of[TEMPERATURE] = SEARCHED_FOR_BENDS;
    const Formula *const factors[] = {&part->properties[CAPACITY], &part->specific_heat};
    for (size_t f = 0; f < COUNT_OF(factors); f++) {
        mark_jumps(&part->capacity_bends, factors[f], TEMPERATURE, &box, MOST_BENDS);
        mark_bends(&part->capacity_bends, factors[f], TEMPERATURE, &box, MOST_BENDS);
    }
    marks_tidy(&part->capacity_bends, SEARCHED_FOR_BENDS, 0);
}

// A part with a conductivity of its own is a solid of its own, whatever its contact resistance.
static void read_material(const Model *model, Part *part, bool is_domain) {
    const Description *d = model->description;
    const Section *section = part->section;
    part->is_isotropic = !has(section, KEY_CONDUCTIVITY_X) && !has(section, KEY_CONDUCTIVITY_Y) &&
                         !has(section, KEY_CONDUCTIVITY_Z);
    const bool conducts = !part->is_isotropic || has(section, KEY_CONDUCTIVITY);
    for (int p = 0; p < PROPERTIES; p++) {
        const Key key = key_for(section, p);
        part->sets[p] =
            is_needed(d, p) && (has(section, key) || is_domain || (p == CONTACT && conducts));
        if (key == KEY_POWER || key == KEY_CONTACT_RESISTANCE)
            part->properties[p] = formula_create(&section->entries[key]);
        else if (part->sets[p] && property_of(part, p) == &part->properties[p])
            part->properties[p] =
                property_create(&section->entries[key], &model->mesh, cells_in(d));
    }
    if (part->sets[CAPACITY] && has(section, KEY_SPECIFIC_HEAT))
        part->specific_heat =
            property_create(&section->entries[KEY_SPECIFIC_HEAT], &model->mesh, cells_in(d));
    find_capacity_bends(model, part);
}

static void name_results(Part *part, bool is_volume) {
    const struct {
        const char *before, *after;
    } names[PART_RESULTS] = {[HEAT_FLOW] = {"heat_flow", ""},
                             [HEAT] = {"heat", ""},
                             [EXTENT] = {is_volume ? "volume" : "area", ""},
                             [SURFACE_MIN] = {"surface", ".min"},
                             [SURFACE_MEAN] = {"surface", ".mean"},
                             [SURFACE_MAX] = {"surface", ".max"}};
    for (int r = 0; r < PART_RESULTS; r++)
        part->names[r] =
            strdup(formatted("%s.%s%s", names[r].before, part->section->name, names[r].after));
}

static Part part_create(const Model *model, int number) {
    const Section *section = &model->description->parts[number];
    const Entry *entries = section->entries;
    const bool is_edge = number < DOMAIN_PART;
    const Kind kind = kind_of(section, is_edge);
    Part part = {
        .section = section,
        .kind = kind,
        .where = has(section, KEY_MASK)
                     ? formula_of_raster(&entries[KEY_MASK], mask_create(section, &model->mesh))
                     : formula_create(&entries[KEY_WHERE]),
        .temperature = formula_create(&entries[kind == FIXED ? KEY_TEMPERATURE : KEY_AMBIENT]),
        .flux = formula_create(&entries[is_edge && has(section, KEY_POWER) ? KEY_POWER : KEY_FLUX]),
        .h = formula_create(&entries[KEY_H]),
        .emissivity = formula_create(&entries[KEY_EMISSIVITY]),
        .is_smooth = !says_second(&entries[KEY_SURFACE], "smooth", "stairs")};
    if (kind == SOLID)
        read_material(model, &part, number == DOMAIN_PART);
    name_results(&part, model->mesh.dimensions == 3);
    return part;
}

void formulas_of(const Part *part, const Formula *formulas[PART_FORMULAS]) {
    const Formula *const others[] = {&part->where,       &part->specific_heat,
                                     &part->temperature, &part->flux,
                                     &part->h,           &part->emissivity};
    for (int f = 0; f < PART_FORMULAS; f++)
        formulas[f] = f < PROPERTIES ? &part->properties[f] : others[f - PROPERTIES];
}

static bool is_axisymmetric(const Model *model) {
    const Description *d = model->description;
    const Entry *entries = d->parts[DOMAIN_PART].entries;
    if (!says_second(&entries[KEY_GEOMETRY], "planar", "axisymmetric"))
        return false;
    const double radius = model->mesh.axes[X_AXIS].start;
    blame(d->path, entries[KEY_GEOMETRY].line);
    if (model->mesh.dimensions == 3)
        fail(EXIT_USAGE, "an axisymmetric problem is drawn flat; leave out geometry or depth");
    blame(d->path, entries[KEY_X0].line);
    if (radius < 0)
        fail(EXIT_USAGE, "x is the radius in an axisymmetric problem, so x0 cannot be negative");
    blame(d->path, d->parts[LEFT].line);
    if (radius == 0 && kind_of(&d->parts[LEFT], true) != INSULATED)
        fail(EXIT_USAGE, "the left edge is the axis, which has no area for heat to cross; leave "
                         "out [left], or give an inner radius as x0");
    blame(NULL, 0);
    return true;
}

static double accuracy_in(const Entry *entry) {
    const double accuracy = entry->text ? constant_of(entry) : USUAL_ACCURACY;
    blame(entry->path, entry->line);
    if (accuracy < FINEST_ACCURACY || accuracy > COARSEST_ACCURACY)
        fail(EXIT_USAGE, "accuracy is %g; it is a share from %g to %g, so that 1%% is 0.01",
             accuracy, FINEST_ACCURACY, COARSEST_ACCURACY);
    blame(NULL, 0);
    return accuracy;
}

bool has_voxels(const Description *d) {
    for (const Section *part = &d->parts[DOMAIN_PART]; part < d->parts + d->part_count; part++)
        for (int key = KEY_CONDUCTIVITY; key <= KEY_CONDUCTIVITY_Z; key++)
            if (has(part, KEY_LABEL) || names_an_array(&part->entries[key]))
                return true;
    return false;
}

static void snap_to_mesh(Formula *formula, const Mesh *mesh) {
    Raster *raster = (Raster *)formula_raster(formula);
    bool is_nested = true;
    for (int a = 0; raster && a < AXES; a++) {
        const size_t pixels = raster->mesh.axes[a].cells;
        is_nested &= pixels == 1 || (!mesh->axes[a].faces && mesh->axes[a].cells % pixels == 0);
    }
    if (!is_nested)
        raster_resample(raster, mesh);
}

static void snap_voxels(Model *model) {
    for (Part *part = &model->parts[DOMAIN_PART]; part < model->parts + model->part_count; part++) {
        if (has(&model->description->parts[part - model->parts], KEY_LABEL))
            snap_to_mesh(&part->where, &model->mesh);
        for (int axis = 0; axis < AXES; axis++)
            snap_to_mesh(&part->properties[axis], &model->mesh);
    }
}

static void note_dependences(Model *model, const Part *part) {
    const Formula *formulas[PART_FORMULAS];
    formulas_of(part, formulas);
    for (int f = 0; f < PART_FORMULAS; f++)
        model->is_nonlinear |= (formulas[f]->uses & USES_TEMPERATURE) != 0;
    model->is_nonlinear |= part->emissivity.root != NULL;
    model->matrix_varies |= model->is_nonlinear || part->h.uses & USES_TIME;
}

static void find_seams(Model *model, int axis) {
    const Range along = model->whole.of[axis];
    for (int p = DOMAIN_PART; p < model->part_count; p++) {
        const Formula *formulas[PART_FORMULAS];
        formulas_of(&model->parts[p], formulas);
        for (int f = 0; f < PART_FORMULAS; f++)
            mark_seams(&model->seams[axis], formulas[f], axis, &model->whole, MOST_BENDS);
    }
    marks_tidy(&model->seams[axis], along, 1e-13 * width_of(along));
}

// A plate's formulas are taken halfway through its depth.
static Box whole_of(const Mesh *mesh, const Schedule *schedule) {
    Box whole = {.of = {[Z_AXIS] = {0.5, 0.5},
                        [TIME] = {schedule->start, schedule_time(schedule, schedule->steps)}}};
    for (int a = 0; a < mesh->dimensions; a++)
        whole.of[a] = (Range){mesh->axes[a].start, mesh->axes[a].start + mesh->axes[a].length};
    return whole;
}

Model *model_create(const Description *d, Mesh mesh, Schedule schedule, bool on_own_cells) {
    const Entry *domain = d->parts[DOMAIN_PART].entries;
    Model *model = allocate(1, sizeof *model);
    *model =
        (Model){.description = d,
                .mesh = mesh,
                .schedule = schedule,
                .whole = whole_of(&mesh, &schedule),
                .absolute_zero = says_second(&domain[KEY_SCALE], "kelvin", "celsius") ? -273.15 : 0,
                .accuracy = accuracy_in(&domain[KEY_ACCURACY]),
                .part_count = d->part_count};
    model->axisymmetric = is_axisymmetric(model);
    for (int p = 0; p < d->part_count; p++) {
        model->parts[p] = part_create(model, p);
        note_dependences(model, &model->parts[p]);
    }
    model->parts[HOLE].kind = INSULATED;
    model->initial = property_create(&d->time.entries[KEY_INITIAL], &mesh, cells_in(d));
    if (on_own_cells)
        snap_voxels(model);
    const double typical = typical_temperature(model);
    model->whole.of[TEMPERATURE] = (Range){typical, typical};
    for (int axis = 0; axis < mesh.dimensions; axis++)
        find_seams(model, axis);
    for (int p = 0; p < d->probe_count; p++)
        model->probes[p] = probe_create(model, &d->probes[p]);
    blame(NULL, 0);
    return model;
}

void model_free(Model *model) {
    for (Part *part = model->parts; part < model->parts + model->part_count; part++) {
        const Formula *formulas[PART_FORMULAS];
        formulas_of(part, formulas);
        for (int f = 0; f < PART_FORMULAS; f++)
            formula_free((Formula *)formulas[f]);
        for (int r = 0; r < PART_RESULTS; r++)
            free(part->names[r]);
        free(part->capacity_bends.at);
    }
    for (int p = 0; p < model->description->probe_count; p++)
        free(model->probes[p].name);
    for (int axis = 0; axis < AXES; axis++)
        free(model->seams[axis].at);
    formula_free(&model->initial);
    formula_free(&model->start);
    mesh_free(&model->mesh);
    free(model);
}
