#include "cells.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/fail.h"
#include "common/formats/npy.h"
#include "common/formats/sheet.h"
#include "common/run/output.h"
#include "csv.h"

enum { MOST_PIXELS = 1 << 28 };

Size cells_in(const Description *description) {
    const Entry *entry = &description->parts[DOMAIN_PART].entries[KEY_CELLS];
    if (!entry->text)
        return (Size){0, 0};
    char *end = NULL;
    const long nx = strtol(entry->text, &end, 10);
    end += strspn(end, " \t");
    const size_t times = strncmp(end, "\u00d7", 2) == 0 ? 2 : *end && strchr("xX*", *end);
    const long ny = times ? strtol(end + times, &end, 10) : nx;
    blame(entry->path, entry->line);
    if (nx < 1 || ny < 1 || *end)
        fail(EXIT_USAGE, "cells = %.40s is not one or two whole numbers above 0, as in 120 x 200",
             entry->text);
    if (nx > MOST_CELLS / ny)
        fail(EXIT_USAGE, "cells = %.40s is over the limit of %d in all", entry->text, MOST_CELLS);
    blame(NULL, 0);
    return (Size){(size_t)nx, (size_t)ny};
}

// A path is relative to the file that names it.
static const char *path_in(const Entry *entry) {
    static char path[2 * PATH_MAX];
    const char *slash = strrchr(entry->path, '/');
    const int folder = slash && *entry->text != '/' ? (int)(slash + 1 - entry->path) : 0;
    snprintf(path, sizeof path, "%.*s%s", folder, entry->path, entry->text);
    return path;
}

static void require_fit(const Entry *entry, Size array, const Problem *problem, Size own) {
    blame(entry->path, entry->line);
    if (array.nx == problem->nx && array.ny == problem->ny)
        return;
    if (array.nx != own.nx || array.ny != own.ny)
        fail(EXIT_USAGE, "%s has %zu rows of %zu values, but %zu x %zu cells need %zu rows of %zu",
             entry->text, array.ny, array.nx, problem->nx, problem->ny, problem->ny, problem->nx);
    if (problem->nx % own.nx || problem->ny % own.ny)
        fail(EXIT_USAGE, "%s is for %zu x %zu cells, so --size must be a whole multiple of that",
             entry->text, own.nx, own.ny);
}

CellValues property_create(const Entry *entry, const Problem *problem, Size own) {
    const bool is_csv = entry->text && has_extension(entry->text, ".csv");
    if (!is_csv && !(entry->text && has_extension(entry->text, ".npy")))
        return (CellValues){.formula = formula_create(entry)};

    blame(entry->path, entry->line);
    Field array = is_csv ? read_csv(path_in(entry)) : (Field){0};
    const Size size = is_csv ? (Size){array.nx, array.ny} : read_npy_size(path_in(entry));
    require_fit(entry, size, problem, own);
    if (!is_csv) {
        array = field_create(size.nx, size.ny);
        read_npy_into(array, path_in(entry), NULL);
    }
    blame(NULL, 0);
    return (CellValues){{.entry = entry}, array};
}

CellValues shape_create(const Section *region) {
    const Entry *mask = &region->entries[KEY_MASK];
    if (!mask->text)
        return (CellValues){.formula = formula_create(&region->entries[KEY_WHERE])};
    blame(mask->path, mask->line);
    const Field picture = read_png(path_in(mask), MOST_PIXELS);
    blame(NULL, 0);
    for (size_t at = 0; at < field_count(picture); at++)
        picture.values[at] = picture.values[at] < 0.5;
    return (CellValues){{.entry = mask}, picture};
}
