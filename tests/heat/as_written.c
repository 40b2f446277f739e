// Under default settings, the answer is to the file as it is written, and not to its cells or
// steps.
#include "common/harness/base/real.h"
#include "tests/heat/programs.h"

typedef struct {
    const char *name, *key;
    double right, known_to; // as a share of itself
} Answer;

static void expect_answer(Answer answer) {
    const Outcome outcome = shell(RUN PROBLEMS "%s.ini", answer.name);
    expect_status(outcome, 0);
    cr_expect_eq(json_array_size(member(outcome, "warnings")), 0);
    const double uncertainty = number(about(outcome, "uncertainty"), answer.key);
    expect_near(about(outcome, "values"), answer.key, answer.right,
                fmin(uncertainty, 0.01 * answer.right) + answer.known_to * answer.right);
}

// The strap's and the stud's are from very fine grids. The others are exact, to the digits given.
static const Answer steady[] = {
    {"thin-layer-left-as-domain", "max", 72.13, 1e-4},
    {"wall-10mm-foam", "heat_flow.left", 31.579, 2e-5},
    {"snapped-layer", "heat_flow.left", 75.71, 1e-4},
    {"trace", "probe.top", 18.258, 5e-5},
    {"stud", "heat_flow.bottom", 6.176, 1e-3},
    {"stairs-pipe", "heat_flow.bore", 312.0, 2e-4},
    {"pipe_bare", "heat_flow.bore", 188.27, 3e-5},
    {"pipe_plastic", "probe.east", 73.58, 1e-4},
    {"wire", "probe.centre", 101.25, 4e-3}, // a picture of a disc
    {"speck", "source", 78.54, 1e-4},
    {"diagonal-strap-wide", "heat_flow.left", 6.15, 2e-3},
    {"contact", "heat_flow.left", 5185.19, 1e-6},
    {"conductivity-of-temperature", "heat_flow.left", 8050, 0},
    {"radiation", "probe.p", 927.0, 6e-5}, // NAFEMS T2
};

TEST_EACH_ON_BOTH(steady, as_written, a_shape_that_the_cells_miss_has_its_right_value, n) {
    expect_answer(steady[*n]);
}

static const Answer in_time[] = {
    {"short-time", "probe.p", 6.743, 1e-4},       {"overshoot-history", "probe.p", 100, 1e-5},
    {"small-pulses-lost", "heat_made", 14000, 0}, {"manual-pulse-formula", "heat_made", 50, 0},
    {"step-shortened", "heat_made", 0.5, 0},      {"local-pulse", "heat_made", 320, 0},
};

TEST_EACH(in_time, as_written, so_has_a_change_that_the_steps_miss, n) {
    expect_answer(in_time[*n]);
}

Test(as_written, no_row_of_a_history_is_hotter_than_what_heats_it) {
    expect_status(shell(RUN PROBLEMS "overshoot-history.ini --history h.csv"), 0);
    const Outcome hottest = shell("awk -F, 'NR > 1 && $4 > m { m = $4 } END { print m }' h.csv");
    cr_expect_float_eq(strtod(hottest.out, NULL), 100, 1e-6);
}

#define SQUARE "[domain]\nwidth = 1\nheight = 1\nconductivity = 1\n"
#define SLAB "[left]\ntemperature = 1\n[right]\ntemperature = 0\n"

static const double thicknesses[] = {0.3, 1e-3, 1e-6, 1e-9};

// However thin, the film resists as much as the whole square would without it.
TEST_EACH_ON_BOTH(thicknesses, as_written, no_layer_is_too_thin, n) {
    const double t = thicknesses[*n];
    const Outcome outcome = solve(
        formatted(SQUARE SLAB "[region film]\nwhere = abs(x - 0.4321) < %g\nconductivity = %g\n",
                  t / 2, t),
        "");
    expect_exact(outcome, "heat_flow.left", 1 / (2 - t), 1e-3);
}

// Beside the disc, the root is of a negative number.
TEST_ON_BOTH(as_written, a_shape_may_be_written_with_a_root) {
    const char *text = SQUARE SLAB "[region r]\nwhere = y < sqrt(0.09 - (x - 0.5)^2)\nsource = 1\n";
    expect_exact(solve(text, ""), "source", 0.045 * PI, 0.01);
}

static const struct {
    const char *flux;
    double heat;
} pulses[] = {
    {"time < 0.35", 0.35},
    {"time > 0.51 && time < 0.510001 ? 1e6 : 0", 1},
    {"mod(time, 0.25) < 0.01", 0.04},
    {"sin(20 * pi * time)^2", 0.5},
    {"exp(-((time - 0.537) / 0.001)^2)", 0.001772453851},
};

TEST_EACH(pulses, as_written, no_pulse_is_too_brief, n) {
    const char *text = SQUARE "capacity = 1\ncells = 8 x 1\n[left]\nflux = %s\n"
                              "[time]\nend = 1\nstep = 0.1\ninitial = 0\n";
    expect_exact(solve(formatted(text, pulses[*n].flux), ""), "stored", pulses[*n].heat, 0.01);
}

// After a whole period, nothing at the end shows how large the swing was.
Test(as_written, a_lump_that_ends_as_it_began_has_a_scale) {
    const Outcome outcome = solve(SQUARE "capacity = 1\npower = sin(2 * pi * time)\n"
                                         "[time]\nend = 1\ninitial = 0\n",
                                  "");
    expect_near(outcome, "max", 0, 1e-4);
}

// The middle of a square with sin(pi x) along one edge.
#define SINE                                                                                       \
    "[left]\ntemperature = 0\n[right]\ntemperature = 0\n[bottom]\ntemperature = 0\n[top]\n"        \
    "temperature = sin(pi * x)\n[probe p]\nx = 0.5\ny = 0.5\n"

TEST_ON_BOTH(as_written, the_accuracy_may_be_chosen) {
    const double exact = 0.5 / cosh(PI / 2);
    const Outcome loose = solve(SQUARE "cells = 200\n" SINE, ""),
                  tight = solve(SQUARE "cells = 4\naccuracy = 1e-3\n" SINE, "");
    expect_text(loose, "discretisation", "own grid");
    expect_exact(loose, "probe.p", exact, 0.01);
    expect_text(tight, "discretisation", "extrapolated");
    expect_exact(tight, "probe.p", exact, 1e-3);
}

TEST_ON_BOTH(as_written, a_size_gives_one_grid_and_says_so) {
    const Outcome outcome = solve(SQUARE SINE, "--size 4");
    expect_text(outcome, "discretisation", "not estimated");
    cr_expect(json_is_null(member(outcome, "uncertainty")));
}

TEST_ON_BOTH(as_written, a_field_has_the_files_own_shape) {
    solve(SQUARE "cells = 3 x 2\n" SINE, "--output t.csv");
    const char *text = read_text(scratch("t.csv"));
    cr_expect(occurrences(text, "\n") == 2 && occurrences(text, ",") == 4, "%s", text);
    cr_expect_float_eq(strtod(text, NULL), 0.5 * sinh(PI / 4) / sinh(PI), 1e-3);
}

TEST_ON_BOTH(as_written, an_infinite_flow_is_null_and_holds_nothing_up) {
    const Outcome outcome = solve(
        SQUARE "[left]\ntemperature = 1\n[top]\ntemperature = 0\n[probe p]\nx = 0.3\ny = 0.7\n",
        "");
    cr_expect(isnan(number(about(outcome, "values"), "heat_flow.left")));
    cr_expect(json_is_string(member(about(outcome, "why_null"), "heat_flow.left")));
    expect_exact(outcome, "probe.p", 0.5, 0.01);
}

// A chequerboard of high contrast converges far too slowly for this accuracy.
Test(as_written, slow_an_accuracy_out_of_reach_fails_with_the_best_values) {
    const Outcome outcome =
        attempt(SQUARE "accuracy = 1e-6\n" SLAB
                       "[region r]\nwhere = (x - 0.5) * (y - 0.5) > 0\nconductivity = 4\n",
                "--output t.npy --no-check");
    expect_error(outcome, 1, "the accuracy of 0.0001% was not reached");
    expect_near(outcome, "heat_flow.left", 2,
                number(about(outcome, "uncertainty"), "heat_flow.left"));
    expect_status(shell("test -s t.npy"), 0);
}

// One seed of every kind of problem that tests/heat/contract knows the exact answer to.
Test(as_written, slow_seeded_problems_hold_the_contract) {
    const Outcome counts = shell("PYTHONPATH=\"$ROOT\" python3 -m tests.heat.contract --program "
                                 "chapter23/run --seeds 1-30 --jobs 1");
    expect_near(counts, "runs", 30, 0);
    expect_near(counts, "refused", 0, 0);
    expect_near(counts, "over_accuracy", 0, 0);
    cr_expect_leq(number(counts, "over_uncertainty"), 0.02 * number(counts, "values"));
}
