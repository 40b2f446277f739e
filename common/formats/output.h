// --output and --history: from a path to a finished file.
#pragma once

#include "common/solve/history.h"

bool has_extension(const char *path, const char *extension); // in any letter case

// Each refuses an unknown extension or a path that cannot be written. Call them before the solve.
void output_try(const char *path);
void history_try(const char *path);

// Each prints the reason and returns false if the file could not be written.
bool output_write(const char *path, const Problem *problem, const State *state);
bool history_write(const char *path, const History *history);
