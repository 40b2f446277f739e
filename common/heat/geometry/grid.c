// Lines cut an axis into spans. A narrow span gets narrow cells, and those widen gently from there.
#include "common/heat/geometry/grid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/reader/formula.h"

enum { MOST_LINES = 1000, FEWEST_IN_A_SPAN = 3 };
static const double GROWTH = 0.2;     // of a cell's width, from one to the next
static const double SAME_LINE = 1e-9; // of the axis's length

static const struct {
    Key start, length, lines;
} keys[ALL_AXES] = {{KEY_X0, KEY_WIDTH, KEY_X_LINES},
                    {KEY_Y0, KEY_HEIGHT, KEY_Y_LINES},
                    {KEY_Z0, KEY_DEPTH, KEY_Z_LINES}};

Size size_from_sides(const Description *d, const char *name, int count,
                     const long sides[ALL_AXES]) {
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
    long sides[ALL_AXES] = {0};
    int count = 0;
    char *end = entry->text;
    for (size_t times = 0; count == 0 || (times && count < ALL_AXES); count++) {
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

typedef struct {
    size_t spans;
    double at[MOST_LINES + 2];    // in order, with both ends of the axis
    double width[MOST_LINES + 2]; // of the cells next to each
    double widest;
} Lines;

static Axis even_axis(const Description *d, int axis, size_t cells) {
    const Entry *domain = d->parts[DOMAIN_PART].entries, *entry = &domain[keys[axis].length];
    const Axis even = {cells, constant_of(&domain[keys[axis].start]), constant_of(entry), NULL};
    blame(entry->path, entry->line);
    if (even.length < 1 / LARGEST_INPUT)
        fail(EXIT_USAGE, "%s is %g; it must be positive, and at least %g", entry->key, even.length,
             1 / LARGEST_INPUT);
    blame(NULL, 0);
    return even;
}

static int ascending(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double widest_in(const Lines *lines, size_t span) {
    return fmin(lines->widest, (lines->at[span + 1] - lines->at[span]) / FEWEST_IN_A_SPAN);
}

// Each span limits the width at its own ends, and through GROWTH at all the others.
static void choose_widths(Lines *lines) {
    lines->width[0] = lines->widest;
    for (size_t s = 0; s < lines->spans; s++) {
        const double grown = GROWTH * (lines->at[s + 1] - lines->at[s]);
        lines->width[s] = fmin(lines->width[s], widest_in(lines, s));
        lines->width[s + 1] = fmin(lines->width[s] + grown, widest_in(lines, s));
    }
    for (size_t s = lines->spans; s-- > 0;) {
        const double grown = GROWTH * (lines->at[s + 1] - lines->at[s]);
        lines->width[s] = fmin(lines->width[s], lines->width[s + 1] + grown);
    }
}

static void read_lines(Lines *lines, const Entry *entry, Axis even) {
    double given[MOST_LINES];
    const size_t count = constants_of(entry, given, MOST_LINES);
    const double end = even.start + even.length, near = SAME_LINE * even.length;
    qsort(given, count, sizeof *given, ascending);
    *lines = (Lines){.at = {even.start}, .widest = axis_width(even, 0)};
    blame(entry->path, entry->line);
    for (size_t n = 0; n < count; n++) {
        if (given[n] < even.start - near || given[n] > end + near)
            fail(EXIT_USAGE, "%s has %.10g, and the domain runs from %.10g to %.10g", entry->key,
                 given[n], even.start, end);
        if (given[n] > lines->at[lines->spans] + near && given[n] < end - near)
            lines->at[++lines->spans] = given[n];
    }
    blame(NULL, 0);
    lines->at[++lines->spans] = end;
    choose_widths(lines);
}

// Along a span the cells widen, stay at their peak, and narrow again.
typedef struct {
    double from, to, first, peak, last;
    double widening, level, narrowing; // how many cells do each
} Span;

static Span span_of(const Lines *lines, size_t s) {
    Span span = {lines->at[s], lines->at[s + 1], lines->width[s], .last = lines->width[s + 1]};
    const double length = span.to - span.from;
    span.peak = fmin(widest_in(lines, s), (span.first + span.last + GROWTH * length) / 2);
    span.widening = log(span.peak / span.first) / GROWTH;
    span.narrowing = log(span.peak / span.last) / GROWTH;
    span.level = (length - (2 * span.peak - span.first - span.last) / GROWTH) / span.peak;
    return span;
}

static size_t cells_of(Span span) {
    return (size_t)ceil(span.widening + span.level + span.narrowing - 1e-6);
}

// The face that has this share of the span's cells before it.
static double face_in(Span span, double share) {
    const double all = span.widening + span.level + span.narrowing, before = share * all;
    if (before > span.widening + span.level)
        return span.to - span.last * expm1(GROWTH * (all - before)) / GROWTH;
    const double widened = fmin(before, span.widening);
    return span.from + span.first * expm1(GROWTH * widened) / GROWTH +
           (before - widened) * span.peak;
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
    Lines lines;
    read_lines(&lines, entry, plain);
    size_t cells = 0;
    for (size_t s = 0; s < lines.spans; s++) {
        require_distinct(entry, lines.width[s], plain.start);
        cells += cells_of(span_of(&lines, s));
    }
    return cells;
}

Axis axis_create(const Description *d, int axis, size_t even, size_t cells) {
    const Entry *entry = &d->parts[DOMAIN_PART].entries[keys[axis].lines];
    const size_t unsplit = count_along(d, axis, entry->text ? even : cells);
    Axis made = even_axis(d, axis, cells);
    if (!entry->text)
        return made;
    if (cells % unsplit)
        fail(EXIT_USAGE, "%s makes %zu cells, and those cannot be split into %zu", entry->key,
             unsplit, cells);
    Lines lines;
    read_lines(&lines, entry, even_axis(d, axis, even));
    double *face = made.faces = allocate(cells + 1, sizeof *made.faces);
    for (size_t s = 0; s < lines.spans; s++) {
        const Span span = span_of(&lines, s);
        const size_t count = cells_of(span) * (cells / unsplit);
        *face++ = span.from;
        for (size_t n = 1; n < count; n++)
            *face++ = face_in(span, (double)n / (double)count);
    }
    *face = made.start + made.length;
    return made;
}

Size size_with_lines(const Description *d, Size even) {
    return (Size){count_along(d, X_AXIS, even.nx), count_along(d, Y_AXIS, even.ny),
                  even.nz ? count_along(d, Z_AXIS, even.nz) : 0};
}
