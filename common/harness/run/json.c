#include "common/harness/run/json.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

#include "common/harness/base/fail.h"
#include "common/harness/base/real.h"
#include "common/harness/base/timer.h"
#include "common/harness/device/backend.h"

enum { MAX_DEPTH = 8 };
static char closers[MAX_DEPTH];
static int depth;
static bool needs_comma;

void json_write_string(FILE *file, const char *text) {
    fputc('"', file);
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            fprintf(file, "\\u%04x", (unsigned)*text);
        else
            fputc(*text, file);
    fputc('"', file);
}

static void begin_value(const char *key) {
    if (needs_comma)
        printf(", ");
    needs_comma = true;
    if (key) {
        json_write_string(stdout, key);
        printf(": ");
    }
}

void json_open(const char *key, char bracket) {
    assert(depth < MAX_DEPTH);
    begin_value(key);
    putchar(bracket);
    closers[depth++] = bracket == '{' ? '}' : ']';
    needs_comma = false;
}

void json_close(void) {
    assert(depth > 0);
    putchar(closers[--depth]);
    needs_comma = depth > 0;
    if (depth == 0)
        putchar('\n');
}

void json_text(const char *key, const char *text) {
    begin_value(key);
    if (text)
        json_write_string(stdout, text);
    else
        printf("null");
}

void json_number(const char *key, double number) {
    begin_value(key);
    if (isfinite(number))
        printf("%.15g", number);
    else
        printf("null");
}

void json_boolean(const char *key, bool value) {
    begin_value(key);
    printf(value ? "true" : "false");
}

void json_size(const char *key, Size size) {
    begin_value(key);
    printf(size.nz ? "[%zu, %zu, %zu]" : "[%zu, %zu]", size.nx, size.ny, size.nz);
}

void json_pair(const char *key, size_t first, size_t second) {
    json_size(key, (Size){first, second, 0});
}

void json_begin_report(int chapter, const char *device) {
    json_open(NULL, '{');
    json_number("chapter", chapter);
    json_text("backend", backend_name);
    json_text("device", device);
    json_text("precision", REAL_NAME);
}

void json_end_report(void) {
    json_number("total_seconds", seconds_since_start());
    json_open("warnings", '[');
    for (size_t w = 0; warning_given(w); w++)
        json_text(NULL, warning_given(w));
    json_close();
    json_close();
}
