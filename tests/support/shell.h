// Running the built programs, and reading what they print.
#pragma once

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <jansson.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"

typedef struct {
    char *command, *out, *err;
    int status;
    json_t *json; // stdout, if all of that is JSON
} Outcome;

// Runs a shell command in this test's own scratch folder, where chapterNN/ leads to the built
// programs, $ROOT is the top of the tree, $SCRIPTS is the folder scripts/ beside this file, and
// $HEAT is the heat program.
Outcome shell(const char *format, ...) PRINTF_LIKE(1, 2);

// The same for mpirun, where ./run is chapter 17 unless the test has put another there. Open MPI
// declines to run as root, so root hands over to the user nobody.
Outcome mpirun(const char *format, ...) PRINTF_LIKE(1, 2);

// A file in the scratch folder.
const char *scratch(const char *name);
char *read_text(const char *path);
void write_text(const char *path, const char *text);

bool on_gpu(void);
// Expects a command to succeed, or skips the test if there is no GPU or too little memory.
Outcome run_large(const char *command);

int occurrences(const char *text, const char *part);

void expect_status(Outcome outcome, int status);
void expect_printed(Outcome outcome, const char *part); // on stdout or stderr

// Exactly one error message, which contains `part`.
void expect_error(Outcome outcome, int status, const char *part);

// Criterion copies a test's parameter to another process, where pointers would dangle. So a test
// over a table is given an index into it.
struct criterion_test_params indices_below(size_t count);

#define TEST_EACH(table, suite, name, index)                                                       \
    ParameterizedTestParameters(suite, name) {                                                     \
        return indices_below(COUNT_OF(table));                                                     \
    }                                                                                              \
    ParameterizedTest(size_t *(index), suite, name, .timeout = 600)
