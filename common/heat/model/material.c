#include "common/heat/model/material.h"

#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/formula/partition.h"

static bool has_more_to_give(const Part *part, const Paint *paint) {
    for (int p = 0; p < PROPERTIES; p++)
        if (part->sets[p] && !paint->givers[p])
            return true;
    return false;
}

// Adds a part that covers the point, and says whether an earlier one may still matter.
static bool add_layer(Paint *paint, const Part *part, int number) {
    paint->part = paint->part ? paint->part : (unsigned char)number;
    for (int p = 0; p < PROPERTIES; p++)
        if (part->sets[p] && !paint->givers[p])
            paint->givers[p] = (unsigned char)number;
    return part->kind == SOLID;
}

// A solid that is painted over a fluid or a hole takes what it does not name from beneath that.
static bool is_hidden(const Part *part, const Paint *paint) {
    return paint->part && !has_more_to_give(part, paint);
}

static bool covers(const Formula *where, const Point *point) {
    const double answer = formula_at(where, point);
    if (answer == 0 || answer == 1)
        return answer == 1;
    blame(where->entry->path, where->entry->line);
    fail(EXIT_USAGE, "where must be true or false, as x < 0.5 is, and here it comes to %g", answer);
}

// An array's zeros are holes.
static Paint with_holes(const Model *model, Paint paint, const Point *point) {
    for (int axis = 0; axis < AXES && paint.givers[axis]; axis++) {
        const Formula *k = property_of(&model->parts[paint.givers[axis]], axis);
        if (formula_raster(k) && formula_unchecked(k, point) == 0)
            paint.part = HOLE;
    }
    return paint;
}

// Works from the last region back, so that a formula is evaluated only where it counts.
Paint paint_at(const Model *model, const Point *point) {
    Paint paint = {0};
    for (int p = model->part_count - 1; p >= DOMAIN_PART; p--) {
        const Part *part = &model->parts[p];
        if (is_hidden(part, &paint) || (p > DOMAIN_PART && !covers(&part->where, point)))
            continue;
        if (!add_layer(&paint, part, p))
            break;
    }
    return with_holes(model, paint, point);
}

enum { MOST_SHAPING = PROPERTIES + 2 };

// The formulas whose jumps are interfaces under this paint. An array of anything but conductivities
// is averaged over each cell instead.
static int shaping_formulas(const Model *model, Paint paint, const Formula *found[MOST_SHAPING]) {
    int count = 0;
    for (int p = 0; p < MOST_SHAPING && paint.givers[X_AXIS]; p++) {
        const Formula *formula = p < PROPERTIES ? &model->parts[paint.givers[p]].properties[p]
                                 : p == PROPERTIES
                                     ? &model->parts[paint.givers[CAPACITY]].specific_heat
                                     : &model->initial;
        if (p > X_AXIS && p < AXES && paint.givers[p] != paint.givers[X_AXIS])
            formula = property_of(&model->parts[paint.givers[p]], p);
        if (formula->uses & USES_PLACE && (p < AXES || !formula_raster(formula)))
            found[count++] = formula;
    }
    return count;
}

static bool bounds_are_settled(const Model *model, const Box *box, Paint *paint) {
    *paint = (Paint){0};
    for (int p = model->part_count - 1; p >= DOMAIN_PART; p--) {
        const Part *part = &model->parts[p];
        if (is_hidden(part, paint))
            continue;
        const Range inside =
            p > DOMAIN_PART ? formula_bounds(&part->where, box, 0).range : (Range){1, 1};
        if (inside.low != inside.high || (inside.low != 0 && inside.low != 1))
            return false;
        if (inside.low == 1 && !add_layer(paint, part, p))
            break;
    }
    const Formula *formulas[MOST_SHAPING];
    for (int f = shaping_formulas(model, *paint, formulas) - 1; f >= 0; f--)
        if (formula_bounds(formulas[f], box, USES_TIME | USES_TEMPERATURE).may_jump)
            return false;
    const Point centre = centre_of_box(box);
    *paint = with_holes(model, *paint, &centre);
    return true;
}

uint64_t signature_of(const Model *model, Paint paint, const Point *point) {
    uint64_t signature = 0;
    memcpy(&signature, &paint, sizeof paint);
    const Formula *formulas[MOST_SHAPING];
    for (int f = shaping_formulas(model, paint, formulas) - 1; f >= 0; f--)
        signature =
            mixed(signature, formula_branch(formulas[f], point, USES_TIME | USES_TEMPERATURE));
    return signature;
}

// Across the seam of a pattern, a remainder's bounds cover its whole period, however small the box.
// So a box with one seam in it is tried on each side of that.
bool is_uniform(const Model *model, const Box *box, Paint *paint) {
    if (bounds_are_settled(model, box, paint))
        return true;
    for (int axis = 0; axis < AXES; axis++) {
        const Marks *seams = &model->seams[axis];
        const Range along = box->of[axis];
        const size_t first = marks_before(seams, along.low);
        if (first == seams->count || marks_before(seams, along.high) != first + 1)
            continue;
        const double seam = seams->at[first],
                     gap = 1e-12 * fmax(fabs(seam), width_of(model->whole.of[axis]));
        Box before = *box, after = *box;
        before.of[axis] = (Range){fmin(along.low, seam - gap), seam - gap};
        after.of[axis] = (Range){seam + gap, fmax(along.high, seam + gap)};
        const Point centres[] = {centre_of_box(&before), centre_of_box(&after)};
        Paint other;
        return is_uniform(model, &before, paint) && is_uniform(model, &after, &other) &&
               signature_of(model, *paint, &centres[0]) == signature_of(model, other, &centres[1]);
    }
    return false;
}

static double positive_at(const Formula *formula, const char *name, const Point *point) {
    const bool is_passing = formula->uses & USES_TEMPERATURE;
    const double value = (is_passing ? formula_unchecked : formula_at)(formula, point);
    if (value >= 1 / LARGEST_INPUT && value <= LARGEST_INPUT)
        return value;
    if (is_passing)
        return NAN;
    blame(formula->entry->path, formula->entry->line);
    fail(EXIT_USAGE,
         "the %s is %g at %s; it must be positive, and at least %g. For a hole, use a region with "
         "void = true",
         name, value, point_text(formula, point), 1 / LARGEST_INPUT);
}

double conductivity_at(const Model *model, Paint paint, int axis, const Point *point) {
    return positive_at(property_of(&model->parts[paint.givers[axis]], axis), "conductivity", point);
}

double contact_resistance_at(const Model *model, Paint paint, const Point *point) {
    const Formula *formula = &model->parts[paint.givers[CONTACT]].properties[CONTACT];
    const double value = formula_at(formula, point);
    if (value >= 0)
        return value;
    blame(formula->entry->path, formula->entry->line);
    fail(EXIT_USAGE, "contact_resistance is %g at %s; it cannot be negative", value,
         point_text(formula, point));
}

static double factor_at(const Formula *factor, const Point *point, const Box *box) {
    const Raster *array = formula_raster(factor);
    const double mean = array ? raster_mean(array, box->of) : 0;
    return mean > 0 ? mean : positive_at(factor, factor->entry->key, point);
}

static double capacity_of(const Part *giver, const Point *point, const Box *box) {
    const double first = factor_at(&giver->properties[CAPACITY], point, box);
    return giver->specific_heat.root ? first * factor_at(&giver->specific_heat, point, box) : first;
}

// By Gauss's rule of three points.
static double mean_capacity(const Part *giver, Point point, const Box *box, double low,
                            double high) {
    double sum = 0;
    for (int n = -1; n <= 1; n++) {
        point.at[TEMPERATURE] = (low + high + n * sqrt(0.6) * (high - low)) / 2;
        sum += (n ? 5 : 8) * capacity_of(giver, &point, box);
    }
    return sum / 18;
}

// Taking it piece by piece, no latent heat is stepped over.
double capacity_at(const Part *giver, const Point *point, const Box *box, double until) {
    const double low = fmin(point->at[TEMPERATURE], until),
                 high = fmax(point->at[TEMPERATURE], until);
    if (low == high)
        return capacity_of(giver, point, box);
    const Marks *bends = &giver->capacity_bends;
    double heat = 0, from = low;
    for (size_t n = marks_before(bends, low); n <= bends->count && from < high; n++) {
        const double to = n < bends->count ? fmin(bends->at[n], high) : high;
        if (to > from) {
            heat += (to - from) * mean_capacity(giver, *point, box, from, to);
            from = to;
        }
    }
    return heat / (high - low);
}

double value_within(const Formula *formula, const Point *point, const Box *box) {
    if (formula_raster(formula))
        return raster_mean(formula_raster(formula), box->of);
    if (!(formula->uses & USES_PLACE) || !(formula->uses & USES_TIME))
        return formula_at(formula, point);
    Box now = *box;
    now.of[TIME] = (Range){point->at[TIME], point->at[TIME]};
    now.of[TEMPERATURE] = (Range){point->at[TEMPERATURE], point->at[TEMPERATURE]};
    return formula_bounds(formula, &now, 0).may_jump &&
                   !formula_bounds(formula, &now, USES_TIME).may_jump
               ? formula_mean(formula, &now)
               : formula_at(formula, point);
}

// Whether a way from outside ends on a solid or a fixed region, and if so where it first meets one.
static bool find_surface(const Model *model, Point from, Point *to) {
    if (!has_temperature(&model->parts[paint_at(model, to).part]))
        return false;
    for (int halving = 0; halving < 50; halving++) {
        Point middle = from;
        for (int a = 0; a < AXES; a++)
            middle.at[a] = (from.at[a] + to->at[a]) / 2;
        *(has_temperature(&model->parts[paint_at(model, &middle).part]) ? to : &from) = middle;
    }
    return true;
}

// Looks in each of the directions of a cell's neighbours, at distances that double up to a cell.
static Point moved_onto_surface(const Model *model, Point point) {
    const int directions = model->mesh.dimensions == 3 ? 27 : 9;
    Point nearest = point;
    double least = INFINITY;
    for (int halvings = 30; halvings >= 0 && isinf(least); halvings--)
        for (int direction = 0; direction < directions; direction++) {
            Point to = point;
            for (int a = 0, rest = direction; a < model->mesh.dimensions; a++, rest /= 3) {
                const Range along = model->whole.of[a];
                to.at[a] =
                    fmin(fmax(to.at[a] + (rest % 3 - 1) *
                                             ldexp(0.999 * model->mesh.axes[a].spacing, -halvings),
                              along.low),
                         along.high);
            }
            if (!find_surface(model, point, &to))
                continue;
            const double distance =
                hypot(hypot(to.at[X_AXIS] - point.at[X_AXIS], to.at[Y_AXIS] - point.at[Y_AXIS]),
                      to.at[Z_AXIS] - point.at[Z_AXIS]);
            if (distance < least)
                least = distance, nearest = to;
        }
    return nearest;
}

Probe probe_create(const Model *model, const Section *section) {
    Point point = centre_of_box(&model->whole);
    for (int a = 0; a < model->mesh.dimensions; a++) {
        const Range along = model->whole.of[a];
        const double coordinate = constant_of(&section->entries[KEY_X + a]),
                     slack = 1e-6 * model->mesh.axes[a].spacing;
        blame(section->path, section->line);
        if (coordinate < along.low - slack || coordinate > along.high + slack)
            fail(EXIT_USAGE,
                 "probe %s, at %c = %.10g, is outside the domain, where that runs from %.10g to "
                 "%.10g",
                 section->name, "xyz"[a], coordinate, along.low, along.high);
        point.at[a] = fmin(fmax(coordinate, along.low), along.high);
    }
    if (!has_temperature(&model->parts[paint_at(model, &point).part]))
        point = moved_onto_surface(model, point);
    if (!has_temperature(&model->parts[paint_at(model, &point).part]))
        fail(EXIT_USAGE,
             "probe %s lies in a void or a fluid, which has no temperature to find; move it onto "
             "the solid",
             section->name);
    return (Probe){point, strdup(formatted("probe.%s", section->name))};
}
