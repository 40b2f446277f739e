// A JSON object, built from front to back in memory. Inside a list, keys are NULL.
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { DEEPEST_JSON = 8 };

typedef struct {
    FILE *stream;
    char *text;
    size_t length;
    char closers[DEEPEST_JSON];
    int depth;
    bool needs_comma;
} Json;

void json_begin(Json *json);
void json_finish(Json *json, FILE *file); // closes whatever is open, writes it all, and frees it

void json_open(Json *json, const char *key, char bracket); // '{' or '['
void json_close(Json *json);

void json_text(Json *json, const char *key, const char *text); // NULL becomes null
void json_number(Json *json, const char *key, double number);  // NaN and infinity become null
void json_numbers(Json *json, const char *key, const double *numbers, int count);
void json_boolean(Json *json, const char *key, bool value);
