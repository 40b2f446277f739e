// Running the heat program. Chapter 23 takes any file, and chapter 16 those that are steady and
// flat.
#pragma once

#include "tests/support/answers.h"

#define RUN "$HEAT --json "
#define EXAMPLES_16 "\"$ROOT\"/chapters/16-your-own-problem/examples/"
#define EXAMPLES_23 "\"$ROOT\"/chapters/23-heat-in-time/examples/"
#define PROBLEMS "\"$ROOT\"/tests/heat/problems/"

// $HEAT is chapter 23, except in these tests, which run once with each chapter.
#define TEST_EACH_ON_BOTH(table, suite, name, index)                                               \
    static void suite##_##name(const size_t *(index));                                             \
    ParameterizedTestParameters(suite, name) {                                                     \
        return indices_below(2 * COUNT_OF(table));                                                 \
    }                                                                                              \
    ParameterizedTest(size_t *both, suite, name, .timeout = 600) {                                 \
        setenv("HEAT", *both % 2 ? "chapter23/run" : "chapter16/run", 1);                          \
        suite##_##name(&(size_t){*both / 2});                                                      \
    }                                                                                              \
    static void suite##_##name(const size_t *(index) __attribute__((unused)))

#define TEST_ON_BOTH(suite, name) TEST_EACH_ON_BOTH((char[1]){0}, suite, name, only)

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

// The contract: a value is as near the exact one as it says, and that is within a share of it.
static inline void expect_exact(Outcome outcome, const char *key, double exact, double share) {
    expect_status(outcome, 0);
    const double uncertainty = number(about(outcome, "uncertainty"), key);
    expect_near(about(outcome, "values"), key, exact, fmin(uncertainty, share * fabs(exact)));
}
