// Each cell takes whatever is at its centre.
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/heat/body/body.h"

// Formulas are most of the time, so a large grid is shared among threads, a band of rows each.
enum { MOST_BANDS = 16, CELLS_FOR_A_BAND = 1 << 18 };

typedef struct {
    double cells[MAX_PARTS];     // in which each part counts, as so many of the mean size
    double volumes[MAX_PARTS];   // in which its source does
    double solid_cells, stretch; // and the sum over them of log(conductivity in x / that in y)
} Tally;

typedef struct {
    const Problem *problem;
    Body *body;
    size_t first, end;
    Brushes brushes;
    Tally tally;
    pthread_t thread;
} Band;

static void count_parts(Tally *tally, const Coat *coat, double share) {
    tally->cells[coat->top] += share;
    for (int p = 0; p < PROPERTIES; p++) {
        bool is_new = coat->givers[p] && coat->givers[p] != coat->top;
        for (int earlier = 0; earlier < p && is_new; earlier++)
            is_new = coat->givers[p] != coat->givers[earlier];
        if (is_new)
            tally->cells[coat->givers[p]] += share;
    }
}

static double mean_extent(const Problem *problem) {
    return problem->dx * problem->dy * (problem->nz ? problem->dz : 1);
}

static void paint_for_time(const Body *body, const Coat *coat, Cell cell, Point centre) {
    body->source_part[cell.at] = (unsigned char)coat->givers[SOURCE];
    body->capacity.values[cell.at] = coat->values[CAPACITY] * cell_volume(body, cell);
    if (coat->values[CAPACITY] > 0)
        return;
    const Section *giver = &body->description->parts[coat->givers[CAPACITY]];
    blame(giver->path, giver->line);
    fail(EXIT_USAGE, "the capacity is 0 at %s, where the solid conducts; it must be positive",
         point_text(centre, dimensions_of(body->description) == 3));
}

static void paint_cell(Band *band, Cell cell) {
    const Problem *problem = band->problem;
    const Body *body = band->body;
    const Spot centre = spot_in(body, centre_of(cell));
    const Coat coat = coat_at(&band->brushes, centre, true);
    const double extent = cell_extent(body, cell), volume = extent * ring_at(body, centre_of(cell));
    const bool is_hole = body->parts[coat.top].kind == SOLID && !conducts(coat);
    body->part_of[cell.at] = (unsigned char)(is_hole ? HOLE : coat.top);
    count_parts(&band->tally, &coat, extent / mean_extent(problem));
    if (!conducts(coat))
        return;

    for (int axis = 0; axis < axes_of(problem); axis++)
        body->conductivity[axis].values[cell.at] = coat.values[axis];
    body->network.b.values[cell.at] = coat.values[SOURCE] * volume;
    if (body->capacity.values)
        paint_for_time(body, &coat, cell, centre.point);
    const double along_x = coat.values[CONDUCTIVITY_X], along_y = coat.values[CONDUCTIVITY_Y];
    band->tally.volumes[coat.givers[SOURCE]] += volume;
    band->tally.solid_cells++;
    band->tally.stretch += along_x == along_y ? 0 : log(along_x / along_y);
}

static void *paint_band(void *context) {
    Band *band = context;
    FOR_EACH_CELL (cell, band->problem, band->first, band->end)
        paint_cell(band, cell);
    return NULL;
}

static void add_tally(Tally *sum, const Tally *more) {
    for (int p = 0; p < MAX_PARTS; p++)
        sum->cells[p] += more->cells[p], sum->volumes[p] += more->volumes[p];
    sum->solid_cells += more->solid_cells, sum->stretch += more->stretch;
}

static Tally paint_in_bands(const Problem *problem, Body *body) {
    const size_t wanted = 1 + problem->unknowns / CELLS_FOR_A_BAND;
    const size_t count = wanted < MOST_BANDS ? wanted : MOST_BANDS;
    Band *bands = allocate(count, sizeof *bands);
    for (size_t b = 0; b < count; b++)
        bands[b] = (Band){problem, body, problem->rows * b / count, problem->rows * (b + 1) / count,
                          .brushes = brushes_for_another_thread(&body->brushes)};
    for (size_t b = 1; b < count; b++)
        if (pthread_create(&bands[b].thread, NULL, paint_band, &bands[b]) != 0)
            fail(EXIT_SYSTEM, "cannot start a thread; raise the limit that ulimit -u shows");
    paint_band(&bands[0]);

    Tally tally = {0};
    for (size_t b = 0; b < count; b++) {
        if (b > 0)
            pthread_join(bands[b].thread, NULL);
        add_tally(&tally, &bands[b].tally);
        brushes_free(&bands[b].brushes, false);
    }
    free(bands);
    return tally;
}

static void require_cells(const Problem *problem, const Description *d, const Tally *tally) {
    for (int p = FIRST_REGION; p < d->part_count; p++)
        if (tally->cells[p] == 0) {
            blame(d->path, d->parts[p].line);
            fail(EXIT_USAGE,
                 "region %s has no cell: it holds no cell's centre, or later regions cover it. The "
                 "cells are %g by %g%s; check its units, put its edges in %s, or "
                 "use more cells",
                 d->parts[p].name, problem->dx, problem->dy,
                 problem->nz ? formatted(" by %g", problem->dz) : "", lines_keys(problem));
        }
}

// Turns each power into a source, now that its volume is known. Returns whether there were any.
static bool spread_powers(Body *body, const Tally *tally) {
    const Description *d = body->description;
    bool any = false;
    for (int p = DOMAIN_PART; p < d->part_count; p++) {
        if (!has(&d->parts[p], KEY_POWER))
            continue;
        blame(d->path, d->parts[p].entries[KEY_POWER].line);
        if (tally->volumes[p] == 0)
            fail(EXIT_USAGE, "this power has no solid cell to heat: holes or later regions take "
                             "them all");
        blame(NULL, 0);
        body->brushes.of[p].properties[SOURCE].formula.factor = 1 / tally->volumes[p];
        any = true;
    }
    return any;
}

static bool is_isotropic(const Brushes *brushes) {
    for (int p = DOMAIN_PART; p < brushes->count; p++)
        if (!brushes->of[p].is_isotropic)
            return false;
    return true;
}

void paint(const Problem *problem, Body *body) {
    const Size size = problem_size(problem);
    body->part_of = allocate(problem->unknowns, 1);
    for (int axis = 0; axis < axes_of(problem); axis++)
        body->conductivity[axis] = axis > 0 && is_isotropic(&body->brushes)
                                       ? body->conductivity[X_AXIS]
                                       : field_of_size(size);
    if (is_in_time(body->description)) {
        body->capacity = field_of_size(size);
        body->source_part = allocate(problem->unknowns, 1);
    }
    const Tally tally = paint_in_bands(problem, body);
    require_cells(problem, body->description, &tally);
    blame(body->description->path, 0);
    if (tally.solid_cells == 0)
        fail(EXIT_USAGE, "its regions leave no solid cell to solve for");
    blame(NULL, 0);
    if (spread_powers(body, &tally))
        paint_in_bands(problem, body);

    for (int p = DOMAIN_PART; p < body->description->part_count; p++)
        body->parts[p].area = tally.cells[p] * mean_extent(problem);
    body->network.anisotropy = exp(tally.stretch / tally.solid_cells);
    body->source = field_sum(body->network.b);
}
