#include "common/harness/formats/json.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"

static void put_string(FILE *stream, const char *text) {
    fputc('"', stream);
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            fprintf(stream, "\\u%04x", (unsigned)*text);
        else
            fputc(*text, stream);
    fputc('"', stream);
}

static void begin_value(Json *json, const char *key) {
    if (json->needs_comma)
        fputs(", ", json->stream);
    json->needs_comma = true;
    if (key) {
        put_string(json->stream, key);
        fputs(": ", json->stream);
    }
}

void json_begin(Json *json) {
    *json = (Json){0};
    json->stream = open_memstream(&json->text, &json->length);
    if (!json->stream)
        fail(EXIT_SYSTEM, "there is no memory left for the JSON");
    json_open(json, NULL, '{');
}

void json_finish(Json *json, FILE *file) {
    while (json->depth > 0)
        json_close(json);
    fclose(json->stream);
    fprintf(file, "%s\n", json->text);
    free(json->text);
}

void json_open(Json *json, const char *key, char bracket) {
    assert(json->depth < DEEPEST_JSON);
    begin_value(json, key);
    fputc(bracket, json->stream);
    json->closers[json->depth++] = bracket == '{' ? '}' : ']';
    json->needs_comma = false;
}

void json_close(Json *json) {
    assert(json->depth > 0);
    fputc(json->closers[--json->depth], json->stream);
    json->needs_comma = true;
}

void json_text(Json *json, const char *key, const char *text) {
    begin_value(json, key);
    if (text)
        put_string(json->stream, text);
    else
        fputs("null", json->stream);
}

void json_number(Json *json, const char *key, double number) {
    begin_value(json, key);
    if (isfinite(number))
        fprintf(json->stream, "%.15g", number);
    else
        fputs("null", json->stream);
}

void json_numbers(Json *json, const char *key, const double *numbers, int count) {
    json_open(json, key, '[');
    for (int n = 0; n < count; n++)
        json_number(json, NULL, numbers[n]);
    json_close(json);
}

void json_boolean(Json *json, const char *key, bool value) {
    begin_value(json, key);
    fputs(value ? "true" : "false", json->stream);
}
