// How a solve ends: the rules in keep_going(), and what the programs make of them.
#include <signal.h>

#include "common/harness/solve/solver.h"
#include "tests/support/answers.h"

static const Settings rule = {.tolerance = 1e-6,
                              .max_iterations = 100000,
                              .patience = 10,
                              .long_patience = 50,
                              .floor = 1e-3};

static Result feed(Settings settings, double first, double factor, double floor) {
    Result result = {0};
    double measure = first;
    while (keep_going(&result, &settings, 1, fmax(measure, floor)))
        measure *= factor;
    return result;
}

Test(stopping, slow_progress_is_not_a_stall) {
    const Result result = feed(rule, 1, 0.998, 0);
    cr_expect_eq(result.verdict, CONVERGED);
    cr_expect_eq(result.iterations, 1 + (long)ceil(log(1e-6) / log(0.998)));
}

Test(stopping, a_plateau_is_a_stall) {
    const Result result = feed(rule, 1, 0.1, 1e-4);
    cr_expect_eq(result.verdict, STALLED);
    cr_expect_eq(result.iterations, 5 + rule.patience);
    cr_expect_eq(feed(rule, 1, 0.1, 1e-2).iterations, 3 + rule.long_patience);
}

Test(stopping, nan_is_never_convergence) {
    Result result = {0};
    cr_expect_not(keep_going(&result, &rule, 1, NAN));
    cr_expect_eq(result.verdict, DIVERGED);
}

Test(stopping, the_maximum_keeps_nan) {
    cr_expect(isnan(larger(NAN, 1)) && isnan(larger(1, NAN)));
}

static const char *const slow_runs[] = {
    "chapter02/run --problem borders --size 30 --omega 0.004 --tol 1e-4 --initial random",
    "chapter05/run --size 8 --omega 1e-4",
    "chapter11/run --problem duct --size 17 --omega 1.9 --max-iterations 500",
    "chapter13/run --problem borders --borders 0,0,0,0 --initial random",
};

TEST_EACH(slow_runs, stopping, a_slow_or_wandering_run_is_seen_through, n) {
    const Outcome outcome = shell("%s", slow_runs[*n]);
    expect_status(outcome, 0);
    expect_printed(outcome, "stopped  converged, after");
}

Test(stopping, a_run_that_never_moved_has_not_converged) {
    expect_error(shell("chapter02/run-float --size 9 --omega 1e-9 --max-iterations 2000"), 1,
                 "not converged");
}

Test(stopping, the_cap_exits_1) {
    const Outcome outcome = shell("chapter05/run --max-iterations 10 --json");
    expect_error(outcome, 1, "not converged after 10 iterations");
    expect_flag(outcome, "converged", false);
}

// In float, Jacobi's updates end at exactly zero, and SOR's end in noise.
static const char *const unreachable[] = {
    "chapter03/run-float --size 20 --tol 1e-12",
    "chapter05/run-float --size 32 --tol 1e-12",
    "chapter02/run-float --size 20 --tol 1e-12",
    "chapter05/run --size 32 --tol 1e-30",
};

TEST_EACH(unreachable, stopping, an_unreachable_tolerance_names_the_floor, n) {
    const Outcome outcome = shell("%s --json", unreachable[*n]);
    expect_error(outcome, 1, "rounding floor");
    cr_expect_lt(number(outcome, "iterations"), 5000);
}

Test(stopping, the_default_tolerance_accepts_the_floor) {
    const Outcome outcome = shell("chapter05/run-float --problem borders --borders 1e9,0,0,0");
    expect_status(outcome, 0);
    expect_printed(outcome, "converged to the rounding floor");
}

Test(stopping, a_solved_start_ends_at_once) {
    const Outcome outcome = shell("chapter01/run --borders 0,0,0,0 --json");
    expect_status(outcome, 0);
    expect_near(outcome, "iterations", 1, 0);
}

Test(stopping, a_loose_rule_warns_and_exits_0) {
    const Outcome outcome = shell("chapter01/run --tol 0.1");
    expect_status(outcome, 0);
    expect_printed(outcome, "warning: the stopping rule was met");
}

Test(stopping, a_warning_reaches_the_json_in_its_own_words) {
    const Outcome loose = shell("chapter01/run --tol 0.1 --json");
    const json_t *warnings = member(loose, "warnings");
    cr_assert_eq(json_array_size(warnings), 1);
    cr_expect_str_eq(loose.err,
                     formatted("warning: %s\n", json_string_value(json_array_get(warnings, 0))));
    cr_expect(json_equal(member(shell("chapter05/run --json"), "warnings"), json_array()));
    cr_expect_gt(json_array_size(member(
                     shell("chapter11/run --convergence --size 33 --tol 100 --json"), "warnings")),
                 0);
}

#define SIGNAL_WHEN "sh \"$SCRIPTS\"/signal_when.sh "

static const int signals[] = {SIGHUP, SIGINT, SIGTERM};

TEST_EACH(signals, stopping, a_signal_keeps_the_work_so_far, n) {
    const Outcome outcome = shell(
        "env --default-signal=HUP " SIGNAL_WHEN
        "solving %d chapter05/run --iterations 1000000000 --output a.npy --history a.csv --json",
        signals[*n]);
    expect_status(outcome, 128 + signals[*n]);
    const double done = number(outcome, "iterations");
    cr_expect_eq(occurrences(read_text(scratch("a.csv")), "\n"), done + 1);
    expect_status(shell("chapter05/run --iterations %g --output b.npy && cmp a.npy b.npy", done),
                  0);
}

Test(stopping, nohup_is_respected) {
    expect_status(
        shell("nohup " SIGNAL_WHEN "solving 'HUP TERM' chapter05/run --iterations 1000000000"),
        128 + SIGTERM);
}

#define SLOW_OUTPUT                                                                                \
    "chapter03/run --size 1500 --initial random --iterations 1 --no-check --output a.csv"

TEST_EACH(signals, stopping, a_signal_during_output_finishes_the_file_and_is_owned_up_to, n) {
    expect_status(
        shell("env --default-signal=HUP " SIGNAL_WHEN "writing %d " SLOW_OUTPUT, signals[*n]),
        128 + signals[*n]);
    cr_expect_str_eq(shell("grep -c , a.csv; ls | grep tmp").out, "1500\n");
}

Test(stopping, a_second_signal_leaves_the_earlier_file_and_nothing_else) {
    write_text(scratch("a.csv"), "earlier");
    cr_expect_gt(shell(SIGNAL_WHEN "writing 'INT TERM' " SLOW_OUTPUT).status, 128);
    cr_expect_str_eq(shell("cat a.csv; ls | grep tmp").out, "earlier");
}

Test(stopping, an_error_is_set_against_the_range_of_the_edges) {
    expect_printed(shell("chapter01/run --borders 293,298,293,293"),
                   "warning: the stopping rule was met");
}
