// Do the cells hold what the file describes? Each took what is at its centre. Here we look at many
// other points in them, and add up the differences.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/random.h"
#include "common/heat/body/body.h"

static const double TOLERATED = 0.01, EXACT = 1e-6;
static const double MARGIN = 1e-4; // of a cell, so that an edge typed as on a face counts as on it

// Cells next to a change get half of the points, since that is where an outline cuts through.
enum { POINTS_FOR_EACH_SORT = 1 << 17, MOST_IN_A_CELL = 256, ENOUGH_IN_A_CELL = 16 };
enum { FEWEST_MISSED_CELLS = 10 };

// What is added up for each part.
enum { ITS_AREA, ITS_HEAT, ITS_CONDUCTIVITY, ITS_RESISTIVITY, ITS_CAPACITY, MEASURES };

typedef struct {
    double size;     // the true sum, with every term counted as positive
    double excess;   // of the cells' sum over the true one
    double variance; // of that, where the points are too few to be sure
} Sum;

typedef struct {
    Sum sums[MAX_PARTS][MEASURES];
    int missed[MAX_PARTS]; // cells that the part passes through, far from any that it holds
} Audit;

static bool jumps(Field field, size_t a, size_t b) {
    return fabs(field.values[a] - field.values[b]) >
           0.2 * (fabs(field.values[a]) + fabs(field.values[b]));
}

static bool is_near_a_change(const Problem *problem, Cell cell) {
    const Body *body = body_of(problem);
    size_t around[MOST_AROUND];
    for (int n = cells_around(problem, cell, around) - 1; n > 0; n--)
        if (body->part_of[around[n]] != body->part_of[cell.at] ||
            jumps(body->network.b, around[n], cell.at) ||
            jumps(body->conductivity[X_AXIS], around[n], cell.at))
            return true;
    return false;
}

static bool is_near_part(const Problem *problem, Cell cell, int part) {
    const unsigned char *part_of = body_of(problem)->part_of;
    size_t around[MOST_AROUND];
    for (int n = cells_around(problem, cell, around) - 1; n >= 0; n--)
        if (part_of[around[n]] == part || part_of[around[n]] == HOLE)
            return true;
    return false;
}

// What a point adds to a part's measure, for each unit of area.
static double density(const Coat *coat, int part, int measure, double depth) {
    if (measure == ITS_AREA)
        return has_part(*coat, part);
    if (!conducts(*coat))
        return 0;
    if (measure == ITS_HEAT)
        return coat->givers[SOURCE] == part ? coat->values[SOURCE] * depth : 0;
    if (measure == ITS_CAPACITY)
        return coat->givers[CAPACITY] == part ? coat->values[CAPACITY] * depth : 0;
    double sum = 0;
    for (int axis = 0; axis < ALL_AXES; axis++)
        if (coat->givers[axis] == part)
            sum += measure == ITS_CONDUCTIVITY ? coat->values[axis] : 1 / coat->values[axis];
    return sum;
}

typedef struct {
    Coat centre, point;
    double depth, area; // that the point stands for
    bool is_sure;
} Sample;

static void add_sample(Audit *audit, const Sample *sample) {
    const Coat *centre = &sample->centre, *point = &sample->point;
    int parts[2 * (PROPERTIES + 1)] = {centre->top, point->top};
    memcpy(&parts[2], centre->givers, sizeof centre->givers);
    memcpy(&parts[2 + PROPERTIES], point->givers, sizeof point->givers);
    bool done[MAX_PARTS] = {true}; // 0 stands for no part
    for (size_t n = 0; n < COUNT_OF(parts); done[parts[n++]] = true)
        for (int measure = 0; measure < MEASURES && !done[parts[n]]; measure++) {
            const double truth = sample->area * density(point, parts[n], measure, sample->depth);
            const double excess =
                sample->area * density(centre, parts[n], measure, sample->depth) - truth;
            Sum *sum = &audit->sums[parts[n]][measure];
            if (!isfinite(excess))
                continue;
            sum->size += fabs(truth);
            sum->excess += excess;
            sum->variance += sample->is_sure ? 0 : excess * excess;
        }
}

// No two points share a coordinate, so they measure a straight edge closely.
static Place sample_place(const Problem *problem, Cell cell, int n, int points) {
    const size_t row = cell.at / problem->nx, i = cell.index[X_AXIS];
    const double shares[ALL_AXES] = {(n + random_at(1, row, i)) / points,
                                     fmod(n * GOLDEN + random_at(2, row, i), 1),
                                     fmod(n * sqrt(2) + random_at(4, row, i), 1)};
    Place place;
    for (int axis = 0; axis < ALL_AXES; axis++)
        place.in[axis] = (double)cell.index[axis] + MARGIN + (1 - 2 * MARGIN) * shares[axis];
    return place;
}

static void sample_cell(Audit *audit, const Problem *problem, Cell cell, int points,
                        double cells_stood_for) {
    const Body *body = body_of(problem);
    Sample sample = {coat_at(&body->brushes, spot_in(body, centre_of(cell)), false),
                     .depth = ring_at(body, centre_of(cell)),
                     .area = cell_extent(body, cell) * cells_stood_for / points,
                     .is_sure = points >= ENOUGH_IN_A_CELL};
    int missed = 0;
    for (int n = 0; n < points; n++) {
        sample.point =
            coat_at(&body->brushes, spot_in(body, sample_place(problem, cell, n, points)), false);
        add_sample(audit, &sample);
        if (sample.point.top != sample.centre.top && !is_near_part(problem, cell, sample.point.top))
            missed = sample.point.top;
    }
    audit->missed[missed]++;
}

// Where there are more cells than points, it skips a random number of them each time.
static void sample_cells(Audit *audit, const Problem *problem, const bool *near, bool sort) {
    size_t count = 0;
    for (size_t at = 0; at < problem->unknowns; at++)
        count += near[at] == sort;
    const double each = POINTS_FOR_EACH_SORT / (double)(count + 1), stride = fmax(1, 1 / each);
    const int points = (int)fmin(fmax(each, 1), MOST_IN_A_CELL);
    double wait = 0;
    for (size_t at = 0; at < problem->unknowns; at++) {
        wait -= near[at] == sort;
        if (near[at] != sort || wait >= 0)
            continue;
        sample_cell(audit, problem, cell_at(problem, at), points, stride);
        wait += 1 + (stride - 1) * 2 * random_at(3, 0, at);
    }
}

static bool is_off(Sum sum) {
    return fabs(sum.excess) - 2 * sqrt(sum.variance) > TOLERATED * sum.size;
}

// Ends "the cells have ...".
static const char *comparison(Sum sum) {
    static char text[64];
    if (sum.excess > sum.size)
        return "over twice as much";
    snprintf(text, sizeof text, "%.2g%% %s", fmin(99, 100 * fabs(sum.excess) / sum.size),
             sum.excess > 0 ? "more" : "less");
    return text;
}

#define LINES "put straight edges in %s, and use more cells for curves"

static bool varies(const Property *property) {
    return property->formula.parser || property->array.values;
}

static bool conductivity_varies(const Brush *brush) {
    return varies(&brush->properties[CONDUCTIVITY_X]) ||
           varies(&brush->properties[CONDUCTIVITY_Y]) || varies(&brush->properties[CONDUCTIVITY_Z]);
}

static bool capacity_varies(const Brush *brush) {
    return varies(&brush->properties[CAPACITY]) || varies(&brush->specific_heat);
}

// A region that only makes heat is judged by that heat, unless that changes.
static bool area_matters(const Brush *brush) {
    return !brush->is_solid || brush->sets[CONDUCTIVITY_X] || brush->sets[CONDUCTIVITY_Y] ||
           brush->sets[CONDUCTIVITY_Z] || brush->sets[CAPACITY] ||
           (brush->properties[SOURCE].formula.uses_time &&
            strcmp(brush->properties[SOURCE].formula.entry->key, "power") != 0);
}

static const char *misfit_of(const Problem *problem, const Audit *audit, int part) {
    const Section *section = &body_of(problem)->description->parts[part];
    const Brush *brush = &body_of(problem)->brushes.of[part];
    const Sum *sums = audit->sums[part];
    const char *lines = lines_keys(problem);
    char name[128];
    snprintf(name, sizeof name, "%s%s", part == DOMAIN_PART ? "the " : "region ", section->name);
    const struct {
        const char *word;
        bool matters;
    } measures[MEASURES] = {{problem->nz ? "volume" : "area", area_matters(brush)},
                            {"heat", !has(section, KEY_POWER)},
                            {"conductivity", conductivity_varies(brush)},
                            {"resistivity", conductivity_varies(brush)},
                            {"capacity", capacity_varies(brush)}};
    for (int m = 0; m < MEASURES; m++)
        if (measures[m].matters && is_off(sums[m]))
            return formatted("the cells have %s %s than the file gives %s; %s" LINES,
                             comparison(sums[m]), measures[m].word, name,
                             m == ITS_HEAT ? "give its watts as power, or " : "", lines);
    if (area_matters(brush) && audit->missed[part] >= FEWEST_MISSED_CELLS)
        return formatted("the cells miss parts of %s that are thinner than they are; " LINES, name,
                         lines);
    return NULL;
}

static bool is_uniform(const Brushes *brushes) {
    const Brush *domain = &brushes->of[DOMAIN_PART];
    return brushes->count == FIRST_REGION && !conductivity_varies(domain) &&
           !capacity_varies(domain) && !varies(&domain->properties[SOURCE]);
}

void check_cell_fit(const Problem *problem, Body *body) {
    body->areas_are_exact = true;
    if (is_uniform(&body->brushes))
        return;
    bool *near = allocate(problem->unknowns, sizeof *near);
    ON_ALL_CORES(problem->unknowns)
    FOR_EACH_CELL (cell, problem, 0, problem->rows)
        near[cell.at] = is_near_a_change(problem, cell);
    Audit audit = {0};
    sample_cells(&audit, problem, near, true);
    sample_cells(&audit, problem, near, false);
    free(near);

    for (int part = DOMAIN_PART; part < body->brushes.count; part++) {
        const char *misfit = misfit_of(problem, &audit, part);
        const Sum area = audit.sums[part][ITS_AREA];
        body->parts[part].misfit = misfit ? strdup(misfit) : NULL;
        body->areas_are_exact &= fabs(area.excess) <= EXACT * area.size;
    }
}
