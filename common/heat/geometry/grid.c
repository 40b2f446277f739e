#include "common/heat/geometry/grid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/formula/switches.h"
#include "common/heat/geometry/grading.h"
#include "common/heat/reader/mask.h"
#include "common/heat/reader/property.h"

enum { MOST_LINES = 1000, FEWEST_IN_A_SPAN = 3 };
enum {
    LONGEST_PLATE_SIDE = 64,
    LONGEST_VOLUME_SIDE = 24,
    SHORTEST_SIDE = 4
}; // if no cells are given
static const double GROWTH = 0.2;     // of a cell's width, from one to the next
static const double SAME_LINE = 1e-9; // of the axis's length

static const struct {
    Key start, length, lines;
} keys[AXES] = {{KEY_X0, KEY_WIDTH, KEY_X_LINES},
                {KEY_Y0, KEY_HEIGHT, KEY_Y_LINES},
                {KEY_Z0, KEY_DEPTH, KEY_Z_LINES}};

Size size_from_sides(const Description *d, const char *name, int count, const long sides[AXES]) {
    if (count > 1 && count != dimensions_of(d))
        fail(EXIT_USAGE, "%s has %d sides, but [domain] has %s", name, count,
             count == 2 ? "a depth, and so needs three" : "no depth");
    const Size size = {(size_t)sides[0], (size_t)sides[count > 1],
                       dimensions_of(d) == 3 ? (size_t)sides[count - 1] : 0};
    require_few_enough(size);
    return size;
}

void require_few_enough(Size size) {
    if ((double)size.nx * (double)size.ny * (double)(size.nz ? size.nz : 1) > MOST_CELLS)
        fail(EXIT_USAGE, "%s is over the limit of %d cells in all", size_text(size), MOST_CELLS);
}

Size cells_in(const Description *description) {
    const Entry *entry = &description->parts[DOMAIN_PART].entries[KEY_CELLS];
    if (!entry->text)
        return (Size){0, 0, 0};
    long sides[AXES] = {0};
    int count = 0;
    char *end = entry->text;
    for (size_t times = 0; count == 0 || (times && count < AXES); count++) {
        sides[count] = strtol(end + times, &end, 10);
        end += strspn(end, " \t");
        times = strncmp(end, "\u00d7", 2) == 0 ? 2 : *end && strchr("xX*", *end);
    }
    blame(entry->path, entry->line);
    if (*end || sides[0] < 1 || sides[count / 2] < 1 || sides[count - 1] < 1)
        fail(EXIT_USAGE, "cells = %.40s is not %s", entry->text,
             entry->has_z ? "one or three whole numbers above 0, as in 40 x 60 x 20"
                          : "one or two whole numbers above 0, as in 120 x 200");
    const Size size = size_from_sides(description, "cells", count, sides);
    blame(NULL, 0);
    return size;
}

static Axis even_axis(const Description *d, int axis, size_t cells) {
    const Entry *domain = d->parts[DOMAIN_PART].entries, *entry = &domain[keys[axis].length];
    const Axis even =
        axis_of_length(cells, constant_of(&domain[keys[axis].start]), constant_of(entry));
    blame(entry->path, entry->line);
    if (even.length < 1 / LARGEST_INPUT)
        fail(EXIT_USAGE, "%s is %g; it must be positive, and at least %g", entry->key, even.length,
             1 / LARGEST_INPUT);
    blame(NULL, 0);
    return even;
}

Size default_cells(const Description *d) {
    const bool is_volume = dimensions_of(d) == 3;
    size_t counts[AXES] = {0};
    double lengths[AXES] = {0}, longest = 0;
    for (int a = 0; a < dimensions_of(d); a++)
        longest = fmax(longest, lengths[a] = even_axis(d, a, 1).length);
    for (int a = 0; a < dimensions_of(d); a++)
        counts[a] = (size_t)fmax(
            SHORTEST_SIDE,
            round((is_volume ? LONGEST_VOLUME_SIDE : LONGEST_PLATE_SIDE) * lengths[a] / longest));

    for (int p = DOMAIN_PART; p <= d->part_count; p++) {
        const Section *section = p < d->part_count ? &d->parts[p] : &d->time;
        for (int key = 0; key < KEYS; key++) {
            if (key == KEY_MASK || !names_an_array(&section->entries[key]))
                continue;
            Field array = array_in(&section->entries[key], 0);
            field_free(&array);
            return field_size(array);
        }
        if (has(section, KEY_LABEL)) {
            Raster mask = mask_create(section, &(Mesh){0});
            raster_free(&mask);
            const Axis *axes = mask.mesh.axes;
            return (Size){axes[X_AXIS].cells, axes[Y_AXIS].cells,
                          axes[Z_AXIS].cells > 1 ? axes[Z_AXIS].cells : counts[Z_AXIS]};
        }
    }
    return (Size){counts[X_AXIS], counts[Y_AXIS], counts[Z_AXIS]};
}

// A narrow span gets narrow cells, and those widen gently from there.
static Grading grading_for(const Entry *entry, Axis even) {
    double given[MOST_LINES];
    Marks lines = {.at = given, .count = constants_of(entry, given, MOST_LINES)};
    const double end = even.start + even.length, near = SAME_LINE * even.length;
    blame(entry->path, entry->line);
    for (size_t n = 0; n < lines.count; n++)
        if (given[n] < even.start - near || given[n] > end + near)
            fail(EXIT_USAGE, "%s has %.10g, and the domain runs from %.10g to %.10g", entry->key,
                 given[n], even.start, end);
    blame(NULL, 0);
    marks_tidy(&lines, (Range){even.start, end}, near);
    Grading grading = grading_create(even.start, given, lines.count, end, even.spacing, GROWTH);
    for (size_t s = 0; s < grading.spans; s++)
        grading.limits[s] =
            fmin(even.spacing, (grading.knots[s + 1] - grading.knots[s]) / FEWEST_IN_A_SPAN);
    grading_smooth(&grading);
    return grading;
}

static size_t cells_of(const Grading *grading, size_t span) {
    return (size_t)ceil(grading_cells(grading, span) - 1e-6);
}

// Far from the origin, neighbouring cells' coordinates would round to the same number.
static void require_distinct(const Entry *entry, double width, double origin) {
    blame(entry->path, entry->line);
    if (!(width >= 1e-9 * fabs(origin)))
        fail(EXIT_USAGE, "cells of %g are too small to tell apart at %g; move the corner nearer 0",
             width, origin);
    blame(NULL, 0);
}

static size_t count_along(const Description *d, int axis, size_t even) {
    const Entry *entry = &d->parts[DOMAIN_PART].entries[keys[axis].lines];
    const Axis plain = even_axis(d, axis, even);
    require_distinct(&d->parts[DOMAIN_PART].entries[keys[axis].length], axis_width(plain, 0),
                     plain.start);
    if (!entry->text)
        return even;
    Grading grading = grading_for(entry, plain);
    size_t cells = 0;
    for (size_t s = 0; s < grading.spans; s++) {
        require_distinct(entry, grading.widths[s], plain.start);
        cells += cells_of(&grading, s);
    }
    grading_free(&grading);
    return cells;
}

static Axis axis_create(const Description *d, int axis, size_t even, size_t cells) {
    const Entry *entry = &d->parts[DOMAIN_PART].entries[keys[axis].lines];
    const size_t unsplit = count_along(d, axis, entry->text ? even : cells);
    Axis made = even_axis(d, axis, cells);
    if (!entry->text)
        return made;
    if (cells % unsplit)
        fail(EXIT_USAGE, "%s makes %zu cells, and those cannot be split into %zu", entry->key,
             unsplit, cells);
    Grading grading = grading_for(entry, even_axis(d, axis, even));
    double *face = made.faces = allocate(cells + 1, sizeof *made.faces);
    for (size_t s = 0; s < grading.spans; s++) {
        const size_t count = cells_of(&grading, s) * (cells / unsplit);
        *face++ = grading.knots[s];
        for (size_t n = 1; n < count; n++)
            *face++ = grading_place(&grading, s, (double)n / (double)count);
    }
    *face = made.start + made.length;
    grading_free(&grading);
    return made;
}

Mesh mesh_create(const Description *d, Size even, Size size) {
    require_few_enough(size);
    const Axis x = axis_create(d, X_AXIS, even.nx, size.nx),
               y = axis_create(d, Y_AXIS, even.ny, size.ny);
    return mesh_of(x, y, size.nz ? axis_create(d, Z_AXIS, even.nz, size.nz) : (Axis){0});
}

void mesh_free(Mesh *mesh) {
    for (int axis = 0; axis < AXES; axis++)
        free(mesh->axes[axis].faces);
}

Size size_with_lines(const Description *d, Size even) {
    return (Size){count_along(d, X_AXIS, even.nx), count_along(d, Y_AXIS, even.ny),
                  even.nz ? count_along(d, Z_AXIS, even.nz) : 0};
}
