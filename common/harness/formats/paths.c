#include "common/harness/formats/paths.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

void find_folder(const char *path, char folder[PATH_MAX + 1]) {
    char copy[LONGEST_PATH], found[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const bool exists = realpath(dirname(copy), found) != NULL;
    snprintf(folder, PATH_MAX + 1, "%s%s", exists ? found : "", exists ? "/" : "");
}

void resolve_path(const char *path, char resolved[LONGEST_PATH]) {
    char folder[PATH_MAX + 1];
    const char *slash = strrchr(path, '/');
    if (realpath(path, resolved))
        return;
    find_folder(path, folder);
    snprintf(resolved, LONGEST_PATH, "%s%s", folder, *folder && slash ? slash + 1 : path);
}

bool is_same_file(const char *first, const char *second) {
    char a[LONGEST_PATH], b[LONGEST_PATH];
    resolve_path(first, a);
    resolve_path(second, b);
    return strcmp(a, b) == 0;
}
