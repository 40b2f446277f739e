// Reading the JSON that a program printed. Each function fails the test if what it seeks is
// missing.
#pragma once

#include "tests/support/shell.h"

// The first value under a key, at any depth.
json_t *member(Outcome outcome, const char *key);
double number(Outcome outcome, const char *key); // NaN for null

// Narrow an outcome: to the object under a key, or to the last item of the list there.
Outcome about(Outcome outcome, const char *key);
Outcome last_of(Outcome outcome, const char *key);

// Whether an object has this text under a key, and how many items of a list have.
bool says(const json_t *object, const char *key, const char *text);
int count_saying(Outcome outcome, const char *list, const char *key, const char *text);

void expect_near(Outcome outcome, const char *key, double wanted, double tolerance);
void expect_text(Outcome outcome, const char *key, const char *wanted);
void expect_flag(Outcome outcome, const char *key, bool wanted);
