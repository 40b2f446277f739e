// What a run says on stdout.
#pragma once

#include "common/harness/run/run.h"

// False if the field is known to be wrong. It is then neither shown, timed nor written.
bool run_has_answer(const Run *run);

const char *check_name(CheckOutcome check); // "pass", "fail" or "skipped"

void print_report(const Run *run);
void print_json_report(const Run *run);
