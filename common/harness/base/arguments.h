// The command line as flags and their texts, and those texts as numbers.
// Whatever is malformed ends the program with EXIT_USAGE.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Tables of flags end with an entry whose name is NULL.
typedef struct {
    const char *name;  // with its dashes
    const char *value; // what --help calls its value; NULL if it takes none
    const char *help;
} Flag;

enum { MAX_ARGUMENTS = 64 };

typedef struct {
    const char *name, *text;
} Argument;

typedef struct {
    int count;
    Argument given[MAX_ARGUMENTS];
} Arguments;

const Flag *flag_find(const Flag *flags, const char *name);

// Accepts `--name value` and `--name=value`. Where FILE_FLAG is known, its name may be left out.
#define FILE_FLAG "--file"
Arguments arguments_read(int argc, char **argv, const Flag *known);

// The last text given for a flag ("" if it takes none), or NULL.
const char *argument_text(const Arguments *arguments, const char *name);

// The value of a flag, or `fallback` if it was not given.
double argument_number(const Arguments *arguments, const char *name, double fallback);
long argument_integer(const Arguments *arguments, const char *name, long low, long high,
                      long fallback);

// Leaves `numbers` alone if the flag was not given; otherwise reads `count`, separated by commas.
void argument_numbers(const Arguments *arguments, const char *name, int count, double *numbers);

// Reads "A", "AxB" or, if `most` is 3, "AxBxC", each from 1 to `high`. Returns how many numbers
// there were, which is 0 if the flag was not given.
int argument_sides(const Arguments *arguments, const char *name, long high, int most, long *shape);
