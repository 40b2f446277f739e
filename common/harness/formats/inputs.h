// The files that have been read so far, so that no output can replace one.
#pragma once

#include <stdbool.h>

void note_input(const char *path);
bool is_input(const char *path); // under any name, or through any link
