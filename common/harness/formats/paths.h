// What a path names.
#pragma once

#include <limits.h>
#include <stdbool.h>

enum { LONGEST_PATH = 2 * PATH_MAX };

bool has_extension(const char *path, const char *extension); // in any letter case

// The folder's own path, without links or dots, and a slash. Empty if there is no such folder.
void find_folder(const char *path, char folder[PATH_MAX + 1]);

// Where a write to the path would land: through any symbolic link, not over it.
void resolve_path(const char *path, char resolved[LONGEST_PATH]);

// Whether two paths lead to one file, which need not exist yet.
bool is_same_file(const char *first, const char *second);
