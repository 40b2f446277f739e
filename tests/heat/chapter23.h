// Running chapter 23 on a problem file's text.
#pragma once

#include "tests/support/answers.h"

#define RUN "chapter23/run --json "
#define EXAMPLES "\"$ROOT\"/chapters/23-heat-in-time/examples/"

static inline Outcome attempt(const char *text, const char *flags) {
    write_text(scratch("p.ini"), text);
    return shell(RUN "p.ini %s", flags);
}

static inline Outcome solve(const char *text, const char *flags) {
    const Outcome outcome = attempt(text, flags);
    expect_status(outcome, 0);
    cr_expect_str_empty(outcome.err);
    return outcome;
}
