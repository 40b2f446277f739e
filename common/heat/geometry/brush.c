#include "common/heat/geometry/brush.h"

#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/heat/geometry/grid.h"

static Key key_for(const Section *section, int property) {
    if (property == SOURCE)
        return has(section, KEY_POWER) ? KEY_POWER : KEY_SOURCE;
    if (property == CAPACITY)
        return has(section, KEY_DENSITY) ? KEY_DENSITY : KEY_CAPACITY;
    const Key own = (Key)(KEY_CONDUCTIVITY_X + property);
    return has(section, own) ? own : KEY_CONDUCTIVITY;
}

static bool is_needed(const Description *d, int property) {
    return property == CAPACITY ? is_in_time(d)
                                : property != CONDUCTIVITY_Z || dimensions_of(d) == 3;
}

// The property whose formula or array serves for this one.
static int holder_of(const Brush *brush, int property) {
    return brush->is_isotropic && property < SOURCE ? CONDUCTIVITY_X : property;
}

static Brush brush_create(const Description *d, int part, const Axis axes[ALL_AXES]) {
    const Section *section = &d->parts[part];
    Brush brush = {formula_create(&section->entries[KEY_WHERE]),
                   .is_solid = !has(section, KEY_TEMPERATURE) && !has(section, KEY_H) &&
                               !has(section, KEY_VOID),
                   .is_isotropic = !has(section, KEY_CONDUCTIVITY_X) &&
                                   !has(section, KEY_CONDUCTIVITY_Y) &&
                                   !has(section, KEY_CONDUCTIVITY_Z)};
    if (has(section, KEY_MASK))
        brush.mask = mask_create(section);
    for (int p = 0; p < PROPERTIES; p++) {
        const Key key = key_for(section, p);
        brush.sets[p] = is_needed(d, p) && (has(section, key) || part == DOMAIN_PART);
        if (key == KEY_POWER)
            brush.properties[p].formula = formula_create(&section->entries[key]);
        else if (brush.sets[p] && holder_of(&brush, p) == p)
            brush.properties[p] = property_create(&section->entries[key], axes, cells_in(d));
    }
    if (brush.sets[CAPACITY] && has(section, KEY_SPECIFIC_HEAT))
        brush.specific_heat =
            property_create(&section->entries[KEY_SPECIFIC_HEAT], axes, cells_in(d));
    return brush;
}

Brushes brushes_create(const Description *d, const Axis axes[ALL_AXES]) {
    Brushes brushes = {.count = d->part_count};
    for (int part = DOMAIN_PART; part < d->part_count; part++)
        brushes.of[part] = brush_create(d, part, axes);
    return brushes;
}

static void renew_parser(Formula *formula) {
    const double factor = formula->factor;
    if (formula->parser)
        *formula = formula_create(formula->entry);
    formula->factor = factor;
}

Brushes brushes_for_another_thread(const Brushes *brushes) {
    Brushes copy = *brushes;
    for (Brush *brush = copy.of; brush < copy.of + copy.count; brush++) {
        renew_parser(&brush->where);
        renew_parser(&brush->specific_heat.formula);
        for (int p = 0; p < PROPERTIES; p++)
            renew_parser(&brush->properties[p].formula);
    }
    return copy;
}

static void release(Property *property, bool with_array) {
    if (with_array)
        property_free(property);
    else
        formula_free(&property->formula);
}

void brushes_free(Brushes *brushes, bool with_arrays) {
    for (Brush *brush = brushes->of; brush < brushes->of + brushes->count; brush++) {
        formula_free(&brush->where);
        if (with_arrays)
            free(brush->mask.bits);
        release(&brush->specific_heat, with_arrays);
        for (int p = 0; p < PROPERTIES; p++)
            release(&brush->properties[p], with_arrays);
    }
}

bool covers(const Brush *brush, Spot spot) {
    return brush->mask.bits ? mask_has(brush->mask, value_under(spot, brush->mask.size))
                            : formula_unchecked(&brush->where, spot.point) == 1;
}

static bool covers_centre(const Brush *brush, Spot spot) {
    if (brush->mask.bits)
        return covers(brush, spot);
    const double answer = formula_at(&brush->where, spot.point);
    if (answer == 0 || answer == 1)
        return answer == 1;
    blame(brush->where.entry->path, brush->where.entry->line);
    fail(EXIT_USAGE, "where must be true or false, as x < 0.5 is, and here it comes to %g", answer);
}

// An array's zeros are holes, so they are let through here.
static double value_of(const Property *property, int p, Spot spot, bool is_centre) {
    const double value = property_at(property, spot);
    if (!is_centre)
        return value;
    formula_checked(&property->formula, value, spot.point);
    if (p == SOURCE || value >= 1 / LARGEST_INPUT || (value == 0 && property->array.values))
        return value;
    const Entry *entry = property->formula.entry;
    blame(entry->path, entry->line);
    fail(EXIT_USAGE,
         "the %s is %g at %s; it must be positive, and at least %g. For a hole, use a region with "
         "void = true",
         p == CAPACITY ? entry->key : "conductivity", value, point_text(spot.point, entry->has_z),
         1 / LARGEST_INPUT);
}

static bool has_more_to_give(const Brush *brush, const Coat *coat) {
    for (int p = 0; p < PROPERTIES; p++)
        if (brush->sets[p] && !coat->givers[p])
            return true;
    return false;
}

static void apply(Coat *coat, const Brush *brush, int part, Spot spot, bool is_centre) {
    for (int p = 0; p < PROPERTIES; p++) {
        if (!brush->sets[p] || coat->givers[p])
            continue;
        coat->givers[p] = part;
        const int holder = holder_of(brush, p);
        const bool is_known = holder != p && coat->givers[holder] == part;
        coat->values[p] = is_known ? coat->values[holder]
                                   : value_of(&brush->properties[holder], p, spot, is_centre);
        if (p == CAPACITY && brush->specific_heat.formula.entry)
            coat->values[p] *= value_of(&brush->specific_heat, p, spot, is_centre);
    }
}

// Works from the last region back, so that a formula is evaluated only where it counts.
Coat coat_at(const Brushes *brushes, Spot spot, bool is_centre) {
    Coat coat = {0};
    for (int part = brushes->count - 1; part >= DOMAIN_PART; part--) {
        const Brush *brush = &brushes->of[part];
        if (coat.top && !has_more_to_give(brush, &coat))
            continue;
        if (part > DOMAIN_PART && !(is_centre ? covers_centre : covers)(brush, spot))
            continue;
        coat.top = coat.top ? coat.top : part;
        if (!brush->is_solid)
            break;
        apply(&coat, brush, part, spot, is_centre);
    }
    return coat;
}
