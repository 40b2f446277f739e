// Files in problems/ on which a solver can stop early.
#include "tests/heat/programs.h"

// Runs a file, with a line added after the first that starts with `after`, if there is one.
static Outcome run_file(const char *name, const char *after, const char *line, const char *flags) {
    expect_status(shell("cp \"$ROOT\"/tests/heat/problems/* ."), 0);
    if (after)
        expect_status(
            shell("sed '/^%s/a\\\n%s' %s.ini >with && mv with %s.ini", after, line, name, name), 0);
    return shell(RUN "%s.ini %s", name, flags);
}

// The file's own grid alone, to which the wanted digits belong.
static Outcome run_on_its_grid(int chapter, const char *name, const char *flags) {
    return shell("cp " PROBLEMS "* . && chapter%d/run %s.ini --json %s --size "
                 "$(sed -n 's/ //g; s/^cells=//p' %s.ini)",
                 chapter, name, flags, name);
}

static void expect_no_warning(Outcome outcome) {
    expect_status(outcome, 0);
    cr_expect_eq(json_array_size(member(outcome, "warnings")), 0, "%s", outcome.err);
}

static void expect_warning(Outcome outcome, const char *part) {
    expect_status(outcome, 0);
    const char *first = json_string_value(json_array_get(member(outcome, "warnings"), 0));
    cr_expect(first && strstr(first, part), "no warning has '%s': %s", part, outcome.err);
}

static const struct {
    const char *name, *key;
    double wanted, tolerance;
} contrasts[] = {
    {"copper-foil", "heat_flow.r1", 8.7442, 9e-4},
    {"film", "min", 20, 1e-2},
    {"cg-island", "probe.s", 16.7265, 1e-3},
    {"kelvin-1e12", "heat_flow.right", 0.2 / 3, 6e-6},
    {"kelvin-1e12", "heat_flow.left", -0.2 / 3, 6e-6},
    {"perfect-conductor", "heat_flow.right", 1.6 / 3, 5e-5},
    {"perfect-conductor", "heat_flow.left", -1.6 / 3, 5e-5},
    {"layers", "heat_flow.bottom", 0.0393928, 4e-6},
    {"layers", "heat_flow.top", -0.0393928, 4e-6},
    {"false-check-fail", "heat_flow.right", -0.026938, 3e-6},
};

TEST_EACH(contrasts, hard_problems, slow_both_variants_are_right_at_any_contrast, n) {
    for (int cg = 0; cg < 2; cg++) {
        const Outcome outcome = run_on_its_grid(16, contrasts[*n].name, cg ? "--variant cg" : "");
        expect_no_warning(outcome);
        expect_text(outcome, "check", "pass");
        expect_near(outcome, contrasts[*n].key, contrasts[*n].wanted, contrasts[*n].tolerance);
    }
}

TEST_EACH(contrasts, hard_problems, slow_the_library_is_right_at_any_contrast_too, n) {
    const Outcome outcome = run_on_its_grid(23, contrasts[*n].name, "");
    expect_no_warning(outcome);
    expect_near(outcome, contrasts[*n].key, contrasts[*n].wanted, contrasts[*n].tolerance);
}

Test(hard_problems, a_long_solve_names_the_better_solver) {
    const Outcome slow = run_on_its_grid(16, "pixels", "");
    cr_expect_eq(occurrences(slow.err, "chapter23"), 1);
    cr_expect_str_empty(shell("chapter16/run").err);
}

Test(hard_problems, a_cell_in_a_film_has_settled) {
    expect_no_warning(run_on_its_grid(16, "film", "--output t.csv"));
    cr_expect_float_eq(strtod(shell("sed -n 17p t.csv | cut -d, -f16").out, NULL), 63.7, 0.05);
}

TEST_ON_BOTH(hard_problems, noise_in_every_pixel_keeps_the_maximum_principle) {
    const Outcome outcome = run_file("pixels", NULL, NULL, "");
    expect_no_warning(outcome);
    expect_near(outcome, "max", 100, 1e-3);
    expect_near(outcome, "heat_flow.left", -4.769135, 4e-4);
}

Test(hard_problems, a_cap_that_cuts_the_refinement_short_is_warned_of) {
    expect_warning(run_on_its_grid(16, "copper-foil", "--max-iterations 120"), "--max-iterations");
}

Test(hard_problems, the_history_counts_on_through_the_refinement) {
    const double iterations =
        number(run_on_its_grid(16, "layers", "--history h.csv"), "iterations");
    cr_expect_eq(strtod(shell("tail -n 1 h.csv").out, NULL), iterations);
    expect_status(shell("tail -n +2 h.csv | sort -c -n"), 0);
}

static const int first_seeds[] = {1, 9, 88, 156};

TEST_EACH(first_seeds, hard_problems, slow_seeded_ones_agree_with_a_solve_to_80_digits, n) {
    expect_status(shell("test -x chapter16/run"), 0); // or else the test is skipped
    const Outcome outcome = shell("python3 \"$ROOT\"/tests/heat/exact_conduction.py 16 %d %d",
                                  first_seeds[*n], first_seeds[*n] + 7);
    expect_status(outcome, 0);
    cr_expect_geq(number(outcome, "runs"), 8);
    expect_near(outcome, "warned", 0, 0);
}

static const int first_seeds_in_time[] = {1, 9, 23};

TEST_EACH(first_seeds_in_time, hard_problems, slow_so_do_volumes_and_runs_in_time, n) {
    const int first = first_seeds_in_time[*n];
    expect_status(shell("test -x chapter23/run"), 0);
    const Outcome outcome =
        shell("python3 \"$ROOT\"/tests/heat/exact_conduction.py 23 %d %d", first, first + 7);
    expect_status(outcome, 0);
    expect_near(outcome, "runs", 8, 0);
    expect_near(outcome, "warned", 0, 0);
}

#define DOMAIN "\\[domain"

TEST_ON_BOTH(hard_problems, pictures_of_materials_are_read_as_meant) {
    expect_error(run_file("labels01", NULL, NULL, ""), 2, "label");
    expect_near(run_file("labels01", "\\[region", "label = 0", ""), "heat_flow.left", 3.906, 1e-3);
    expect_near(run_file("stripes16-interlaced", NULL, NULL, ""), "area.r", 0.5, 1e-12);
}

TEST_ON_BOTH(hard_problems, porous_materials_are_solved_without_their_islands) {
    const char *const names[] = {"tortuosity", "zero-conductivity"};
    const double flows[] = {0.205238, 0.286923};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        expect_error(run_file(names[n], NULL, NULL, ""), 2, "islands = drop");
        const Outcome dropped = run_file(names[n], DOMAIN, "islands = drop", n ? "" : "--size 256");
        expect_near(dropped, "heat_flow.left", flows[n], 1e-6);
    }
}
