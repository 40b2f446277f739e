#include "common/heat/reader/keys.h"

#include <strings.h>

#include "common/harness/base/fail.h"

static void require(const Section *section, Key key) {
    blame(section->path, section->line);
    if (!has(section, key))
        fail(EXIT_USAGE, "this section needs a value for %s", key_name(key));
}

static void refuse_together(const Section *section, Key a, Key b) {
    if (!has(section, a) || !has(section, b))
        return;
    const Entry *first = &section->entries[a], *second = &section->entries[b];
    blame(section->path, second->line > first->line ? second->line : first->line);
    fail(EXIT_USAGE, "%s and %s are two conditions on %s; keep one", first->key, second->key,
         section->name);
}

// The keys that say what a part is. Only those of one family go together. Returns whether there
// are any.
static bool check_conditions(const Section *section, bool is_edge) {
    enum { FIXED, EXCHANGE, EMPTY, MATERIAL };
    const struct {
        Key key;
        int family;
    } conditions[] = {
        {KEY_TEMPERATURE, FIXED},
        {KEY_FLUX, EXCHANGE},
        {KEY_H, EXCHANGE},
        {KEY_EMISSIVITY, EXCHANGE},
        {KEY_AMBIENT, EXCHANGE},
        {KEY_VOID, EMPTY},
        {KEY_CONDUCTIVITY, MATERIAL},
        {KEY_CONDUCTIVITY_X, MATERIAL},
        {KEY_CONDUCTIVITY_Y, MATERIAL},
        {KEY_CONDUCTIVITY_Z, MATERIAL},
        {KEY_CAPACITY, MATERIAL},
        {KEY_DENSITY, MATERIAL},
        {KEY_SPECIFIC_HEAT, MATERIAL},
        {KEY_CONTACT_RESISTANCE, MATERIAL},
        {KEY_SOURCE, MATERIAL},
        {KEY_POWER, is_edge ? EXCHANGE : MATERIAL},
    };
    bool any = false;
    for (size_t a = 0; a < COUNT_OF(conditions); a++) {
        any |= has(section, conditions[a].key);
        for (size_t b = a + 1; b < COUNT_OF(conditions); b++)
            if (conditions[a].family != conditions[b].family)
                refuse_together(section, conditions[a].key, conditions[b].key);
    }
    refuse_together(section, is_edge ? KEY_FLUX : KEY_SOURCE, KEY_POWER);
    if (has(section, KEY_H) || has(section, KEY_EMISSIVITY))
        require(section, KEY_AMBIENT);
    else if (has(section, KEY_AMBIENT))
        require(section, KEY_H);
    refuse_together(section, KEY_CAPACITY, KEY_DENSITY);
    if (has(section, KEY_DENSITY) || has(section, KEY_SPECIFIC_HEAT))
        require(section, KEY_DENSITY), require(section, KEY_SPECIFIC_HEAT);
    return any;
}

static void check_region(const Section *region) {
    const bool is_something = check_conditions(region, false);
    blame(region->path, region->line);
    if (has(region, KEY_WHERE) == has(region, KEY_MASK))
        fail(EXIT_USAGE, "region %s needs either where or mask, and not both", region->name);
    if (has(region, KEY_LABEL) && !has(region, KEY_MASK))
        fail(EXIT_USAGE, "region %s has a label, so it needs a mask to look for it in",
             region->name);
    if (has(region, KEY_SURFACE) && !has(region, KEY_AMBIENT))
        fail(EXIT_USAGE, "surface is for a fluid, and region %s has no h and ambient",
             region->name);
    if (!is_something)
        fail(EXIT_USAGE,
             "region %s needs a conductivity, a source, a temperature, h and ambient, or void = "
             "true",
             region->name);
}

static bool has_direction(const Section *section) {
    return has(section, KEY_CONDUCTIVITY_X) || has(section, KEY_CONDUCTIVITY_Y) ||
           has(section, KEY_CONDUCTIVITY_Z);
}

static void check_domain(const Description *d) {
    const Section *domain = &d->parts[DOMAIN_PART];
    blame(d->path, 0);
    if (!domain->line)
        fail(EXIT_USAGE,
             "there is no [domain] section; it gives the width, height and conductivity");
    require(domain, KEY_WIDTH), require(domain, KEY_HEIGHT);
    if (!has_direction(domain))
        require(domain, KEY_CONDUCTIVITY);
    for (int axis = 0; axis < dimensions_of(d) && !has(domain, KEY_CONDUCTIVITY); axis++)
        require(domain, (Key)(KEY_CONDUCTIVITY_X + axis));
    check_conditions(domain, false);
}

// A region that took the capacity of whatever it was painted over would seldom be what was meant.
static void check_time(const Description *d) {
    require(&d->time, KEY_END), require(&d->time, KEY_INITIAL);
    for (const Section *part = &d->parts[DOMAIN_PART]; part < d->parts + d->part_count; part++) {
        blame(part->path, part->line);
        if ((has(part, KEY_CONDUCTIVITY) || has_direction(part)) && !has(part, KEY_CAPACITY) &&
            !has(part, KEY_DENSITY))
            fail(EXIT_USAGE, "in time, a section with a conductivity needs a capacity too, in "
                             "J/(m^3 K), or a density and a specific_heat");
    }
}

static void check_faces_in_z(const Description *d) {
    for (int side = FRONT; side <= BACK; side++) {
        const Section *face = &d->parts[side];
        blame(d->path, face->line);
        if (face->line && dimensions_of(d) == 2)
            fail(EXIT_USAGE, "[%s] is a face of a volume, so [domain] needs a depth", face->name);
        for (int part = FIRST_REGION; part < d->part_count && dimensions_of(d) == 3; part++) {
            blame(d->path, d->parts[part].line);
            if (strcasecmp(d->parts[part].name, face->name) == 0)
                fail(EXIT_USAGE, "the name '%s' is taken; give this region one of its own",
                     face->name);
        }
    }
}

static void settle_entries(const Description *d, Section *section) {
    for (int key = 0; key < KEYS; key++) {
        Entry *entry = &section->entries[key];
        entry->has_z = dimensions_of(d) == 3;
        const bool is_property = key >= KEY_CONDUCTIVITY && key <= KEY_SPECIFIC_HEAT;
        const bool is_load =
            key == KEY_POWER || key == KEY_FLUX || key == KEY_TEMPERATURE || key == KEY_AMBIENT;
        const bool is_either = key == KEY_SOURCE || key == KEY_H;
        entry->may_use_time = is_in_time(d) && (is_load || is_either);
        entry->may_use_temperature = is_property || is_either || key == KEY_EMISSIVITY;
        blame(d->path, entry->line);
        if (entry->text && key == KEY_EMISSIVITY && !has(&d->parts[DOMAIN_PART], KEY_SCALE))
            fail(EXIT_USAGE, "radiation goes by the absolute temperature, so [domain] needs scale "
                             "= celsius or scale = kelvin");
        if (entry->text && !entry->has_z &&
            (key == KEY_Z0 || key == KEY_Z_LINES || key == KEY_CONDUCTIVITY_Z || key == KEY_Z))
            fail(EXIT_USAGE, "%s is for a volume, so [domain] needs a depth", entry->key);
    }
}

void check_keys(Description *d) {
    check_domain(d);
    check_faces_in_z(d);
    for (int edge = LEFT; edge <= BACK; edge++)
        check_conditions(&d->parts[edge], true);
    for (int part = FIRST_REGION; part < d->part_count; part++)
        check_region(&d->parts[part]);
    for (int probe = 0; probe < d->probe_count; probe++)
        for (int axis = 0; axis < dimensions_of(d); axis++)
            require(&d->probes[probe], (Key)(KEY_X + axis));
    if (is_in_time(d))
        check_time(d);

    for (int part = 0; part < d->part_count; part++)
        settle_entries(d, &d->parts[part]);
    for (int probe = 0; probe < d->probe_count; probe++)
        settle_entries(d, &d->probes[probe]);
    settle_entries(d, &d->time);
    blame(NULL, 0);
}
