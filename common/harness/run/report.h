// What a program prints on stdout. It states each result once, as a Fact, and this file writes the
// facts either as text or, under --json, as one JSON object.
#pragma once

#include <stdio.h>

#include "common/harness/base/fail.h"
#include "common/harness/run/options.h"

typedef enum { FACT_NONE, FACT_NUMBER, FACT_NUMBERS, FACT_TEXT, FACT_FLAG, FACT_SIZE } FactKind;

typedef struct {
    const char *key; // in JSON, and in a sentence's braces. NULL keeps it out of the JSON
    FactKind kind;
    union {
        double number; // NaN is null in JSON, and a dash in text
        struct {
            const double *list;
            int count;
        } numbers;
        const char *text; // NULL is null in JSON, and nothing in text
        bool flag;
        Size size;
    };

    // For text alone.
    const char *heading; // of its column. A row leaves out a fact that has none
    int width;           // of that column; negative to align it on the left
    const char *format;  // for printf; "%g" unless it is given
    double scale;        // that a number is multiplied by first, unless it is zero
} Fact;

// After the key and the value come any of the members for text, as in  .heading = "ms".
#define NUMBER(name, ...) {.key = (name), .kind = FACT_NUMBER, .number = __VA_ARGS__}
#define NUMBERS(name, ...) {.key = (name), .kind = FACT_NUMBERS, .numbers = __VA_ARGS__}
#define TEXT(name, ...) {.key = (name), .kind = FACT_TEXT, .text = __VA_ARGS__}
#define FLAG(name, ...) {.key = (name), .kind = FACT_FLAG, .flag = __VA_ARGS__}
#define SIZE(name, ...) {.key = (name), .kind = FACT_SIZE, .size = __VA_ARGS__}
#define FACTS(...) ((const Fact[]){__VA_ARGS__, {0}})

// The key of a row's only fact in JSON, which then stands in its list with no object round it.
#define BARE ""

// In JSON, these two add the keys that every report starts and ends with. Nothing is printed before
// the end, so a run that fails leaves no half an object.
void report_begin(const Options *options, const char *device);
void report_end(void);

// JSON gets every fact. Text gets the sentence, in which {key} stands for that fact, and {chapter},
// {precision}, {device} and {caveat} for what every report knows.
void report_facts(const char *sentence, const Fact *facts);

// One number, whose key may be any text of the user's. With no format, it is for JSON alone.
void report_number(const char *key, double number, const char *format);

// For text alone.
void report_text(const char *format, ...) PRINTF_LIKE(1, 2);

// Facts or rows that belong together: in JSON an object or a list, and in text nothing.
void report_open_group(const char *key);
void report_open_list(const char *key);
void report_close(void);

// A line of a table, under the headings of its first. In JSON it is an object: named if it is in a
// group, and with a name of NULL if it is in a list.
void report_row(const char *name, const Fact *facts);
