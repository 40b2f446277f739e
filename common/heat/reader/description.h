// A problem file, with its sections and keys checked but its values still text.
#pragma once

#include <stdbool.h>

typedef enum {
    KEY_WIDTH,
    KEY_HEIGHT,
    KEY_DEPTH,
    KEY_CELLS,
    KEY_X0,
    KEY_Y0,
    KEY_Z0,
    KEY_GEOMETRY,
    KEY_ISLANDS,
    KEY_ACCURACY,
    KEY_SCALE,
    KEY_X_LINES,
    KEY_Y_LINES,
    KEY_Z_LINES,
    KEY_CONDUCTIVITY,
    KEY_CONDUCTIVITY_X,
    KEY_CONDUCTIVITY_Y,
    KEY_CONDUCTIVITY_Z,
    KEY_CAPACITY,
    KEY_DENSITY,
    KEY_SPECIFIC_HEAT,
    KEY_CONTACT_RESISTANCE,
    KEY_SOURCE,
    KEY_POWER,
    KEY_TEMPERATURE,
    KEY_FLUX,
    KEY_H,
    KEY_EMISSIVITY,
    KEY_AMBIENT,
    KEY_SURFACE,
    KEY_WHERE,
    KEY_MASK,
    KEY_LABEL,
    KEY_VOID,
    KEY_X,
    KEY_Y,
    KEY_Z,
    KEY_END,
    KEY_STEP,
    KEY_INITIAL,
    KEY_EVERY,
    KEYS
} Key;

typedef struct {
    const char *path, *key;
    char *text; // NULL if the key was not given
    int line;
    bool has_z, may_use_time, may_use_temperature; // what a formula in it may depend on
} Entry;

typedef struct {
    const char *path;
    char *name;
    int line; // 0 if the file has no such section
    Entry entries[KEYS];
} Section;

// The edges and the domain have fixed places among the parts, and the regions follow in order.
enum { LEFT, RIGHT, BOTTOM, TOP, FRONT, BACK, DOMAIN_PART, FIRST_REGION };
enum { MAX_REGIONS = 64, MAX_PARTS = FIRST_REGION + MAX_REGIONS, MAX_PROBES = 64 };
enum { LARGEST_FILE = 1 << 20 };

typedef struct {
    const char *path;
    Section parts[MAX_PARTS], probes[MAX_PROBES], time;
    int part_count, probe_count;
} Description;

// Spoils the text. Any mistake ends the program, with the path, the line and the cause.
void describe(Description *description, const char *path, char *text);

// The file that an entry names, relative to the problem file. It lasts until the next call.
const char *path_in(const Entry *entry);

static inline bool has(const Section *section, Key key) {
    return section->entries[key].text != 0;
}

static inline int dimensions_of(const Description *description) {
    return has(&description->parts[DOMAIN_PART], KEY_DEPTH) ? 3 : 2;
}

static inline bool is_in_time(const Description *description) {
    return description->time.line > 0;
}
