// Messages on stderr, exit statuses, and allocation that cannot return NULL.
#pragma once

#include <stddef.h>
#include <stdio.h>

typedef enum {
    EXIT_SOLVED = 0,
    EXIT_WRONG = 1,  // wrong, diverged, stalled or not converged
    EXIT_USAGE = 2,  // bad usage or input
    EXIT_SYSTEM = 3, // the device, memory or a file failed
} ExitStatus;

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

void print_error(const char *format, ...) PRINTF_LIKE(1, 2);
void print_warning(const char *format, ...) PRINTF_LIKE(1, 2);
void print_note(const char *format, ...)
    PRINTF_LIKE(1, 2); // advice, which casts no doubt on a result

// The warnings so far, in order, and then NULL.
const char *warning_given(size_t index);

// Puts "path:line: " before every message until the next call. A line of 0 is left out, and a path
// of NULL ends it.
void blame(const char *path, int line);

// Prints one message, which should name the cause and the remedy, and exits.
void fail(ExitStatus status, const char *format, ...) PRINTF_LIKE(2, 3) __attribute__((noreturn));

// Exits without a message.
void leave(int status) __attribute__((noreturn));

// For a program of several processes, which must not all speak, and must all end. Messages go to
// `stream`, and not to stderr. `handler` is given fail()'s message, or "" by leave(), and exits.
typedef void ExitHandler(int status, const char *message);
void divert_messages(FILE *stream, ExitHandler *handler);
FILE *message_stream(void);

// Formats a reason or a label. The text lasts until the next call.
const char *formatted(const char *format, ...) PRINTF_LIKE(1, 2);

void *allocate(size_t count, size_t item_bytes); // zeroed
void *reallocate(void *memory, size_t count, size_t item_bytes);

// Makes room for one more in a list that has `count`, and was NULL at 0.
void *with_room(void *list, size_t count, size_t item_bytes);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// `status`, unless stdout could not be written.
int exit_status_after_printing(int status);
