// Writing a file under a temporary name and renaming it, so that a failure leaves the old one
// whole.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "common/harness/formats/paths.h"

// Opens the temporary file; one can be open at a time. If it cannot, prints why and returns NULL.
FILE *safe_file_open(const char *path);

// Its full path, for other processes that are to write part of it.
const char *safe_file_temporary(void);

// Removes it, and leaves any earlier file as it was.
void safe_file_abandon(FILE *file);

// The same without closing it, which is safe in a signal's handler.
void safe_file_remove_temporary(void);

// Puts the file in place. If any write failed, removes it, prints why and returns false.
bool safe_file_commit(FILE *file);

// Exits with EXIT_SYSTEM, before any work is done, if a path cannot be written. Changes nothing.
void safe_file_try(const char *path);
