// Keeping b, the surface and the sources up with the time.
#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/heat/time/in_time.h"

static const Formula *source_of(const Body *body, size_t cell) {
    return &body->brushes.of[body->source_part[cell]].properties[SOURCE].formula;
}

static double heat_made_in(const Problem *problem, size_t at) {
    const Body *body = body_of(problem);
    const Cell cell = cell_at(problem, at);
    return formula_at(source_of(body, at), point_in(body, centre_of(cell))) *
           cell_volume(body, cell);
}

// Returns what they add to their cell's b.
static double load_patches(const Problem *problem, Patch *first, double source, double seconds) {
    const Body *body = body_of(problem);
    double heat = 0;
    for (Patch *patch = first;
         patch < body->surface + body->patches && patch->face.own == first->face.own; patch++) {
        if (follows_time(patch->face.part)) {
            load_face(&patch->face, point_in(body, middle_of(problem, patch)));
            patch->drive += seconds * heat_at_zero(patch->face);
        }
        patch->source = source;
        heat += heat_at_zero(patch->face);
    }
    return heat;
}

static void load(const Problem *problem, double time, double seconds) {
    Body *body = problem->details;
    const Course *course = body->network.course;
    body->time = time;
    body->source = body->steady_source;
    for (size_t n = 0; n < course->varying_count; n++) {
        const size_t cell = course->varying[n];
        Patch *patches = body->first_patches[n];
        const bool source_varies = source_of(body, cell)->uses_time;
        const double source = source_varies ? heat_made_in(problem, cell) : patches->source;
        body->source += source_varies ? source : 0;
        body->network.b.values[cell] =
            source + (patches ? load_patches(problem, patches, source, seconds) : 0);
    }
    body->made += seconds * body->source;
}

// Goes through the cells and the patches side by side, since both are in the cells' order.
static void list_varying(const Problem *problem, Body *body, Course *course) {
    course->varying = allocate(problem->unknowns, sizeof *course->varying);
    body->first_patches = allocate(problem->unknowns, sizeof(Patch *));
    Patch *patch = body->surface;
    for (size_t cell = 0; cell < problem->unknowns; cell++) {
        Patch *first = patch;
        bool surface_varies = false;
        for (; patch < body->surface + body->patches && patch->face.own == cell; patch++)
            surface_varies |= follows_time(patch->face.part);
        const bool source_varies = source_of(body, cell)->uses_time;
        if (!source_varies)
            body->steady_source += patch > first ? first->source : body->network.b.values[cell];
        if (source_varies || surface_varies) {
            body->first_patches[course->varying_count] = patch > first ? first : NULL;
            course->varying[course->varying_count++] = (uint32_t)cell;
        }
    }
}

void follow_time(Problem *problem, Body *body) {
    const Schedule schedule = body->schedule;
    Course *course =
        course_create(problem, body->capacity, schedule.start, schedule.step, schedule.steps);
    body->capacity = (Field){0};
    course->load = load;
    list_varying(problem, body, course);
    for (int p = FIRST_REGION; p < body->description->part_count; p++)
        if (body->parts[p].kind == FIXED && follows_time(&body->parts[p]))
            course->pin = pin_cells;
}
