// Writing a file under a temporary name and renaming it, so that a failure leaves the old one
// whole.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Opens the temporary file; one can be open at a time. Exits with EXIT_SYSTEM if it cannot.
FILE *safe_file_open(const char *path);

// Puts the file in place. If any write failed, removes it, prints why and returns false.
bool safe_file_commit(FILE *file);

// Finds out, before any work is done, whether a path can be written. Changes nothing.
void safe_file_try(const char *path);
