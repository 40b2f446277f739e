#include "common/heat/reader/description.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/utf8.h"
#include "common/heat/reader/keys.h"
#include "common/heat/reader/lines.h"
#include "common/heat/reader/spelling.h"
#include "common/heat/reader/text.h"

enum { REGION = FIRST_REGION, PROBE, TIME, SECTION_KINDS };
static const char *const kinds[SECTION_KINDS] = {"left", "right",  "bottom", "top",   "front",
                                                 "back", "domain", "region", "probe", "time"};

// Which kinds of section take each key, as a bit for each.
enum {
    IN_EDGE = (1 << DOMAIN_PART) - 1,
    IN_TIME = 1 << TIME,
    IN_DOMAIN = 1 << DOMAIN_PART,
    IN_REGION = 1 << REGION,
    IN_PROBE = 1 << PROBE
};
static const struct {
    const char *name;
    int sections;
} keys[KEYS] = {
    [KEY_WIDTH] = {"width", IN_DOMAIN},
    [KEY_HEIGHT] = {"height", IN_DOMAIN},
    [KEY_DEPTH] = {"depth", IN_DOMAIN},
    [KEY_CELLS] = {"cells", IN_DOMAIN},
    [KEY_X0] = {"x0", IN_DOMAIN},
    [KEY_Y0] = {"y0", IN_DOMAIN},
    [KEY_Z0] = {"z0", IN_DOMAIN},
    [KEY_GEOMETRY] = {"geometry", IN_DOMAIN},
    [KEY_ISLANDS] = {"islands", IN_DOMAIN},
    [KEY_ACCURACY] = {"accuracy", IN_DOMAIN},
    [KEY_SCALE] = {"scale", IN_DOMAIN},
    [KEY_X_LINES] = {"x_lines", IN_DOMAIN},
    [KEY_Y_LINES] = {"y_lines", IN_DOMAIN},
    [KEY_Z_LINES] = {"z_lines", IN_DOMAIN},
    [KEY_CONDUCTIVITY] = {"conductivity", IN_DOMAIN | IN_REGION},
    [KEY_CONDUCTIVITY_X] = {"conductivity_x", IN_DOMAIN | IN_REGION},
    [KEY_CONDUCTIVITY_Y] = {"conductivity_y", IN_DOMAIN | IN_REGION},
    [KEY_CONDUCTIVITY_Z] = {"conductivity_z", IN_DOMAIN | IN_REGION},
    [KEY_CAPACITY] = {"capacity", IN_DOMAIN | IN_REGION},
    [KEY_DENSITY] = {"density", IN_DOMAIN | IN_REGION},
    [KEY_SPECIFIC_HEAT] = {"specific_heat", IN_DOMAIN | IN_REGION},
    [KEY_CONTACT_RESISTANCE] = {"contact_resistance", IN_DOMAIN | IN_REGION},
    [KEY_SOURCE] = {"source", IN_DOMAIN | IN_REGION},
    [KEY_POWER] = {"power", IN_EDGE | IN_DOMAIN | IN_REGION},
    [KEY_TEMPERATURE] = {"temperature", IN_EDGE | IN_REGION},
    [KEY_FLUX] = {"flux", IN_EDGE},
    [KEY_H] = {"h", IN_EDGE | IN_REGION},
    [KEY_EMISSIVITY] = {"emissivity", IN_EDGE | IN_REGION},
    [KEY_AMBIENT] = {"ambient", IN_EDGE | IN_REGION},
    [KEY_SURFACE] = {"surface", IN_REGION},
    [KEY_WHERE] = {"where", IN_REGION},
    [KEY_MASK] = {"mask", IN_REGION},
    [KEY_LABEL] = {"label", IN_REGION},
    [KEY_VOID] = {"void", IN_REGION},
    [KEY_X] = {"x", IN_PROBE},
    [KEY_Y] = {"y", IN_PROBE},
    [KEY_Z] = {"z", IN_PROBE},
    [KEY_END] = {"end", IN_TIME},
    [KEY_STEP] = {"step", IN_TIME},
    [KEY_INITIAL] = {"initial", IN_TIME},
    [KEY_EVERY] = {"every", IN_TIME},
};

typedef struct {
    Description *description;
    Section *section; // the one being read
    int kind;
} Reader;

// A name ends up in JSON and on terminals.
static void require_plain_text(char *name) {
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            fail(EXIT_USAGE, "this name holds a tab or a control character; leave that out");
    if (!is_utf8(name))
        fail(EXIT_USAGE, "this name is not in UTF-8; save the file as that");
}

// A flat file has no such faces, and may use their names. check_keys() sees to the rest.
static bool is_face_in_z(const Section *section) {
    return section->name == kinds[FRONT] || section->name == kinds[BACK];
}

static Section *add_named(Section *sections, int *count, int most, const char *kind, char *name) {
    if (!*name)
        fail(EXIT_USAGE, "a %s needs a name, as in [%s A]", kind, kind);
    require_plain_text(name);
    for (int s = 0; s < *count; s++)
        if (strcasecmp(sections[s].name, name) == 0 && !is_face_in_z(&sections[s]))
            fail(EXIT_USAGE, "the name '%s' is taken; give this %s one of its own", name, kind);
    if (*count == most)
        fail(EXIT_USAGE, "this is one %s too many; the limit is %d", kind, MAX_REGIONS);
    sections[*count].name = strdup(name);
    return &sections[(*count)++];
}

// For a kind of which there is just one.
static Section *open_once(Section *section, const char *kind, const char *name) {
    if (*name)
        fail(EXIT_USAGE, "[%s] takes no name; leave out '%s'", kind, name);
    if (section->line)
        fail(EXIT_USAGE, "[%s] was already given on line %d; keep one", kind, section->line);
    return section;
}

static void begin_section(void *context, char *heading, int line) {
    Reader *reader = context;
    Description *d = reader->description;
    char *name = heading + strcspn(heading, " \t");
    if (*name)
        *name++ = '\0';
    name = unquoted(name);
    const int kind = reader->kind = find_word(heading, kinds, SECTION_KINDS, "section");
    reader->section =
        kind == PROBE    ? add_named(d->probes, &d->probe_count, MAX_PROBES, "probe", name)
        : kind == REGION ? add_named(d->parts, &d->part_count, MAX_PARTS, "region", name)
                         : open_once(kind == TIME ? &d->time : &d->parts[kind], kinds[kind], name);
    reader->section->path = d->path;
    reader->section->line = line;
}

static void add_entry(void *context, char *name, char *value, int line) {
    const Reader *reader = context;
    if (!reader->section)
        fail(EXIT_USAGE, "'%s' comes before any section; start the file with [domain]", name);
    if (strcasecmp(name, "periodic") == 0)
        fail(EXIT_USAGE, "problem files do not offer periodic edges; if the pattern is its own "
                         "mirror image, model half of it between insulated edges");
    const char *allowed[KEYS];
    for (int k = 0; k < KEYS; k++)
        allowed[k] = keys[k].sections >> reader->kind & 1 ? keys[k].name : NULL;
    const int key = find_word(name, allowed, KEYS, formatted("key of [%s]", kinds[reader->kind]));
    Entry *entry = &reader->section->entries[key];
    if (entry->text)
        fail(EXIT_USAGE, "%s was already given on line %d; keep one", entry->key, entry->line);
    if (!*value)
        fail(EXIT_USAGE, "%s has no value", keys[key].name);
    *entry = (Entry){reader->description->path, keys[key].name, strdup(value), .line = line};

    static const char *const answers[] = {"false", "true", "no", "yes", "0", "1"};
    if (key == KEY_VOID && find_word(value, answers, COUNT_OF(answers), "value of void") % 2 == 0)
        entry->text = NULL;
    static const char *const policies[] = {"refuse", "drop"};
    if (key == KEY_ISLANDS &&
        find_word(value, policies, COUNT_OF(policies), "value of islands") == 0)
        entry->text = NULL;
}

const char *key_name(Key key) {
    return keys[key].name;
}

void describe(Description *d, const char *path, char *text) {
    *d = (Description){.path = path, .part_count = FIRST_REGION};
    for (int part = 0; part < FIRST_REGION; part++)
        d->parts[part] = (Section){.path = path, .name = (char *)kinds[part]};
    read_ini(path, text, (Listener){begin_section, add_entry, &(Reader){.description = d}});
    check_keys(d);
}

const char *path_in(const Entry *entry) {
    static char path[2 * PATH_MAX];
    const char *slash = strrchr(entry->path, '/');
    const int folder = slash && *entry->text != '/' ? (int)(slash + 1 - entry->path) : 0;
    snprintf(path, sizeof path, "%.*s%s", folder, entry->path, entry->text);
    return path;
}
