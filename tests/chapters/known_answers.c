// Iteration counts and values that separate programs computed for the three plates.
#include "tests/support/answers.h"

// A count may move by one, or by 0.3%, with the order of summation.
static void expect_iterations(Outcome outcome, double wanted) {
    expect_status(outcome, 0);
    expect_near(outcome, "iterations", wanted, fmax(1, 0.003 * wanted));
    expect_flag(outcome, "converged", true);
    expect_text(outcome, "check", "pass");
}

static void skip_if_large(double size, double iterations) {
    if (!on_gpu() && size * size * iterations > 2.5e8)
        cr_skip_test("too slow without a GPU");
}

static const struct {
    const char *command;
    double iterations, centre;
} jacobi_cases[] = {
    {"chapter01/run", 3895, 49.14526},
    {"chapter01/run --size 102", 7584, 47.93455},
    {"chapter02/run --problem borders", 3895, 49.14526},
    {"chapter02/run --problem borders --variant row-per-block", 3895, 49.14526},
    {"chapter03/run --variant strided", 3895, 49.14526},
    {"chapter03/run --variant coalesced", 3895, 49.14526},
    {"chapter03/run --size 102", 7584, 47.93455},
    {"chapter09/run --problem borders --batch 7", 3895, 49.14526},
    {"chapter10/run --variant shared-tile", 3895, 49.14526},
    {"chapter10/run", 3895, 49.14526},
};

TEST_EACH(jacobi_cases, known_answers, slow_borders_by_jacobi, n) {
    const Outcome outcome = shell("%s --json", jacobi_cases[*n].command);
    expect_iterations(outcome, jacobi_cases[*n].iterations);
    expect_near(outcome, "iterations", jacobi_cases[*n].iterations, 0); // a maximum has no order
    expect_near(outcome, "centre", jacobi_cases[*n].centre, 5e-6);
}

static const char *const hot_plate_commands[] = {
    "chapter02/run",
    "chapter02/run-float --variant row-per-block",
    "chapter09/run-float",
};

TEST_EACH(hot_plate_commands, known_answers, slow_hot_plate, n) {
    const Outcome outcome = shell("%s --json", hot_plate_commands[*n]);
    expect_iterations(outcome, 359);
    expect_near(outcome, "iterations", 359, 0);
    expect_near(outcome, "points_above_51", 38447, 0);
    expect_near(outcome, "mean", 49.46239, 5e-6);
    expect_near(outcome, "centre", 50, 0);
}

static const struct {
    const char *command;
    double size, iterations, error; // the error, where it is known, to its last digit
} sor_cases[] = {
    {"chapter04/run --problem borders", 66, 112, 0},
    {"chapter05/run --problem borders", 258, 386, 0},
    {"chapter07/run --problem borders", 1026, 1373, 0},
    {"chapter04/run", 128, 247, 0},
    {"chapter05/run --variant split-field", 128, 247, 0},
    {"chapter06/run --variant host-sum", 128, 247, 0},
    {"chapter06/run", 128, 247, 0},
    {"chapter07/run --variant atomic", 128, 247, 0},
    {"chapter07/run --variant two-pass", 128, 247, 0},
    {"chapter07/run", 128, 247, 0},
    {"chapter08/run --variant texture", 128, 247, 0},
    {"chapter08/run --problem borders", 66, 112, 0},
    {"chapter08/run", 128, 247, 0},
    {"chapter09/run --problem plate", 128, 247, 0},
    {"chapter10/run --problem plate", 128, 247, 0},
    {"chapter05/run", 256, 472, 0},
    {"chapter05/run", 512, 907, 0},
    {"chapter07/run", 1024, 1750, 0},
    {"chapter04/run --omega 1.85", 128, 969, 2.6e-4},
    {"chapter05/run --omega 1.85", 256, 3182, 1.07e-3},
    {"chapter06/run --omega 1.85", 512, 9780, 4.30e-3},
};

TEST_EACH(sor_cases, known_answers, slow_sor, n) {
    skip_if_large(sor_cases[*n].size, sor_cases[*n].iterations);
    const Outcome outcome = shell("%s --size %g --json", sor_cases[*n].command, sor_cases[*n].size);
    expect_iterations(outcome, sor_cases[*n].iterations);
    if (sor_cases[*n].error)
        expect_near(outcome, "error", sor_cases[*n].error, 5e-6);
}

Test(known_answers, sor_in_float_is_within_three_percent) {
    const Outcome outcome = shell("chapter07/run-float --json");
    expect_status(outcome, 0);
    expect_near(outcome, "iterations", 247, 0.03 * 247);
}

Test(known_answers, plate_converges_to_the_exact_values) {
    const Outcome outcome = shell("chapter05/run --tol 1e-13 --json");
    expect_status(outcome, 0);
    expect_near(outcome, "centre", 0.25, 1e-10);
    expect_near(outcome, "error", 0, 1e-10);
    expect_near(outcome, "above_centre", 0.5405292183, 1.0 / (128 * 128));
    expect_near(outcome, "top_corner", 0.5, 1e-4);
}

Test(known_answers, a_small_update_is_not_a_small_error) {
    skip_if_large(1024, 27203);
    const Outcome outcome = shell("chapter07/run --size 1024 --omega 1.85 --json");
    expect_iterations(outcome, 27203);
    expect_near(outcome, "error", 1.72e-2, 5e-5);
    expect_near(outcome, "centre", 0.2328, 5e-5);
    expect_printed(outcome, "warning: the stopping rule was met");
}

static const char *const rectangles[] = {
    "--size 1",
    "--size 2x1",
    "--size 40x7",
    "--size 7x40",
    "--problem borders --size 3",
    "--problem borders --size 50x9 --borders 1,-2,3.5,0",
    "--problem borders --size 9x50 --borders 1,-2,3.5,0",
};

// The series behind `error` and the solver share nothing, so each vouches for the other.
TEST_EACH(rectangles, known_answers, rectangles_reach_the_series_solution, n) {
    const Outcome outcome = shell("chapter05/run %s --tol 1e-13 --json", rectangles[*n]);
    expect_status(outcome, 0);
    expect_near(outcome, "error", 0, 1e-10);
}

Test(known_answers, two_pass_repeats_to_the_bit) {
    const char *run = "chapter07/run --variant two-pass --size 200 --iterations 30";
    expect_status(shell("%s --history 1.csv && %s --history 2.csv && cmp 1.csv 2.csv", run, run),
                  0);
}

Test(large, more_than_two_billion_cells) {
    expect_text(run_large("chapter03/run-float --size 46400 --iterations 2 --json"), "check",
                "pass");
}
