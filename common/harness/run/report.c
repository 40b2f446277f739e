#include "common/harness/run/report.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "common/harness/base/timer.h"
#include "common/harness/device/backend.h"
#include "common/harness/formats/json.h"

static bool is_text, needs_headings;
static Json json;
static char chapter[8];
static const char *device_name;

static void put_in_json(const char *key, const Fact *fact) {
    switch (fact->kind) {
    case FACT_NUMBER:
        json_number(&json, key, fact->number);
        break;
    case FACT_NUMBERS:
        json_numbers(&json, key, fact->numbers.list, fact->numbers.count);
        break;
    case FACT_SIZE: {
        const double sides[] = {(double)fact->size.nx, (double)fact->size.ny,
                                (double)fact->size.nz};
        json_numbers(&json, key, sides, fact->size.nz ? 3 : 2);
        break;
    }
    case FACT_FLAG:
        json_boolean(&json, key, fact->flag);
        break;
    default:
        json_text(&json, key, fact->text);
    }
}

static void put_all_in_json(const Fact *facts) {
    for (; facts->kind; facts++)
        if (facts->key)
            put_in_json(*facts->key ? facts->key : NULL, facts);
}

static void print_number(const Fact *fact, double number, int width) {
    char digits[64] = "-";
    if (!isnan(number))
        snprintf(digits, sizeof digits, fact->format ? fact->format : "%g",
                 fact->scale ? fact->scale * number : number);
    printf("%*s", width, digits);
}

static void print_fact(const Fact *fact) {
    const int width = fact->width;
    switch (fact->kind) {
    case FACT_NUMBER:
        print_number(fact, fact->number, width);
        break;
    case FACT_NUMBERS:
        for (int n = 0; n < fact->numbers.count; n++)
            print_number(fact, fact->numbers.list[n], width);
        break;
    case FACT_SIZE:
        printf("%*s", width, fact->size.nx ? size_text(fact->size) : "");
        break;
    case FACT_FLAG:
        printf("%*s", width, fact->flag ? "yes" : "no");
        break;
    default:
        printf("%*s", width, fact->text ? fact->text : "");
    }
}

static void print_named(const char *key, size_t length, const Fact *facts) {
    for (; facts->kind; facts++)
        if (facts->key && strlen(facts->key) == length && strncmp(facts->key, key, length) == 0)
            print_fact(facts);
}

static void print_sentence(const char *sentence, const Fact *facts) {
    const Fact *known =
        FACTS(TEXT("chapter", chapter), TEXT("precision", REAL_NAME), TEXT("device", device_name),
              TEXT("caveat", backend_is_gpu ? "" : " (these are not GPU figures)"));
    for (const char *at = sentence; *at; at++) {
        if (*at != '{') {
            putchar(*at);
            continue;
        }
        const size_t length = strcspn(++at, "}");
        print_named(at, length, known);
        print_named(at, length, facts);
        at += length;
    }
}

static void print_columns(const Fact *facts, bool as_headings) {
    const char *gap = "";
    for (; facts->kind; facts++) {
        if (!facts->heading)
            continue;
        fputs(gap, stdout);
        gap = " ";
        if (as_headings)
            printf("%*s", facts->width, facts->heading);
        else
            print_fact(facts);
    }
    putchar('\n');
}

void report_begin(const Options *options, const char *device) {
    is_text = !options->json;
    snprintf(chapter, sizeof chapter, "%02d", options->chapter->number);
    device_name = device;
    if (is_text)
        return;
    json_begin(&json);
    put_all_in_json(FACTS(NUMBER("chapter", options->chapter->number),
                          TEXT("backend", backend_name), TEXT("device", device),
                          TEXT("precision", REAL_NAME)));
}

void report_end(void) {
    if (is_text)
        return;
    json_number(&json, "total_seconds", seconds_since_start());
    json_open(&json, "warnings", '[');
    for (size_t w = 0; warning_given(w); w++)
        json_text(&json, NULL, warning_given(w));
    json_finish(&json, stdout);
}

void report_facts(const char *sentence, const Fact *facts) {
    if (is_text)
        print_sentence(sentence, facts);
    else
        put_all_in_json(facts);
}

void report_number(const char *key, double number, const char *format) {
    if (!is_text)
        json_number(&json, key, number);
    else if (format)
        printf(format, number);
}

void report_text(const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (is_text)
        vprintf(format, values);
    va_end(values);
}

static void open_with(const char *key, char bracket) {
    needs_headings = true;
    if (!is_text)
        json_open(&json, key, bracket);
}

void report_open_group(const char *key) {
    open_with(key, '{');
}

void report_open_list(const char *key) {
    open_with(key, '[');
}

void report_close(void) {
    if (!is_text)
        json_close(&json);
}

static bool is_bare(const Fact *facts) {
    for (; facts->kind; facts++)
        if (facts->key && !*facts->key)
            return true;
    return false;
}

void report_row(const char *name, const Fact *facts) {
    if (is_text) {
        if (needs_headings)
            print_columns(facts, true);
        needs_headings = false;
        print_columns(facts, false);
        fflush(stdout);
    } else if (is_bare(facts)) {
        put_all_in_json(facts);
    } else {
        json_open(&json, name, '{');
        put_all_in_json(facts);
        json_close(&json);
    }
}
