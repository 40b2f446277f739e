#include "common/harness/base/fail.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/progress.h"

static _Thread_local const char *blamed_path;
static _Thread_local int blamed_line;

void blame(const char *path, int line) {
    blamed_path = path;
    blamed_line = line;
}

static FILE *diverted_stream;
static ExitHandler *exit_handler;

void divert_messages(FILE *stream, ExitHandler *handler) {
    diverted_stream = stream;
    exit_handler = handler;
}

FILE *message_stream(void) {
    return diverted_stream ? diverted_stream : stderr;
}

static const char *compose(const char *label, const char *format, va_list values) {
    static char message[4096], text[2048], line[16];
    vsnprintf(text, sizeof text, format, values);
    snprintf(line, sizeof line, ":%d", blamed_line);
    snprintf(message, sizeof message, "%s: %.1024s%s%s%s\n", label, blamed_path ? blamed_path : "",
             blamed_path && blamed_line ? line : "", blamed_path ? ": " : "", text);
    fflush(stdout);
    progress_wipe();
    return message;
}

void print_error(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs(compose("error", format, values), message_stream());
    va_end(values);
}

void print_note(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs(compose("note", format, values), message_stream());
    va_end(values);
}

static char **warnings;
static size_t warning_count;

const char *warning_given(size_t index) {
    return index < warning_count ? warnings[index] : NULL;
}

static void keep_warning(const char *message) {
    const char *text = strchr(message, ' ') + 1; // after its label
    warnings = (char **)reallocate((void *)warnings, warning_count + 1, sizeof *warnings);
    warnings[warning_count++] = strndup(text, strlen(text) - 1);
}

void print_warning(const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *message = compose("warning", format, values);
    va_end(values);
    fputs(message, message_stream());
    keep_warning(message);
}

static __attribute__((noreturn)) void exit_with(int status, const char *message) {
    if (exit_handler)
        exit_handler(status, message);
    fputs(message, stderr);
    exit(status);
}

void fail(ExitStatus status, const char *format, ...) {
    flockfile(stdout); // for good: if several threads fail, only the first is heard
    va_list values;
    va_start(values, format);
    const char *message = compose("error", format, values);
    va_end(values);
    exit_with((int)status, message);
}

void leave(int status) {
    exit_with(status, "");
}

const char *formatted(const char *format, ...) {
    static char text[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return text;
}

static void *require_memory(void *memory, size_t count, size_t item_bytes) {
    if (!memory)
        fail(EXIT_SYSTEM, "the host cannot allocate %.3g GB more; use a smaller --size",
             (double)count * (double)item_bytes / 1e9);
    return memory;
}

void *allocate(size_t count, size_t item_bytes) {
    return require_memory(calloc(count, item_bytes), count, item_bytes);
}

void *reallocate(void *memory, size_t count, size_t item_bytes) {
    return require_memory(realloc(memory, count * item_bytes), count, item_bytes);
}

// The room doubles at each power of two.
void *with_room(void *list, size_t count, size_t item_bytes) {
    return count & (count - 1) ? list : reallocate(list, 2 * count + 1, item_bytes);
}

int exit_status_after_printing(int status) {
    if (fflush(stdout) != 0 || ferror(stdout))
        fail(EXIT_SYSTEM, "cannot write the report: %s; send it somewhere else", strerror(errno));
    return status;
}
