// One JSON object on stdout, written from front to back. Inside an array, keys are NULL.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "common/harness/fields/field.h"

void json_open(const char *key, char bracket); // '{' or '['
void json_close(void);

void json_text(const char *key, const char *text); // NULL becomes null
void json_number(const char *key, double number);  // NaN and infinity become null
void json_boolean(const char *key, bool value);
void json_pair(const char *key, size_t first, size_t second);
void json_size(const char *key, Size size); // a pair, or for a volume three

void json_write_string(FILE *file, const char *text); // in quotes, for a file that is not stdout

// Opens the outermost object, with the keys that every report starts with.
void json_begin_report(int chapter, const char *device);
// Closes it, with the keys that every report ends with.
void json_end_report(void);
