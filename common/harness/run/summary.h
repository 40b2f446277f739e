// The report of a single solve.
#pragma once

#include "common/harness/run/run.h"

// False if the field is known to be wrong. It is then neither shown, timed nor written.
bool run_has_answer(const Run *run);

const char *check_name(CheckOutcome check); // "pass", "fail" or "skipped"

// Begins the report, and leaves it open for any warnings.
void report_run(const Run *run);
