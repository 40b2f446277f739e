// Doing many iterations in one go, by batches or by temporal blocking, changes no answer.
#include "tests/support/answers.h"

static const char *const stops[] = {
    "--size 70x41",
    "--size 70x41 --tol 100",
    "--problem borders --size 21",
    "--problem plate --size 37x20",
};

TEST_EACH(stops, many_at_once, a_batch_stops_on_the_very_iteration, n) {
    const Outcome plain =
        shell("chapter09/run %s --variant every-step --output a.npy --json", stops[*n]);
    expect_status(plain, 0);
    const char *const batched[] = {"--variant batched", "--variant graph", "--batch 5"};
    for (size_t b = 0; b < COUNT_OF(batched); b++) {
        const Outcome outcome = shell(
            "chapter09/run %s %s --output b.npy --json && cmp a.npy b.npy", stops[*n], batched[b]);
        expect_status(outcome, 0);
        expect_near(outcome, "iterations", number(plain, "iterations"), 0);
    }
}

static const char *const blockings[] = {
    "run --depth 16",
    "run --depth 12",
    "run-float --depth 16",
    "run-float --depth 5",
    "run --variant shared-tile --depth 16",
    "run-float --variant shared-tile --depth 1",
};

TEST_EACH(blockings, many_at_once, blocked_jacobi_equals_plain_jacobi_to_the_bit, n) {
    const char *work = "--size 301x173 --initial random --iterations 45 --no-check";
    expect_status(
        shell(
            "chapter03/%.*s %s --output a.npy && chapter10/%s %s --output b.npy && cmp a.npy b.npy",
            (int)strcspn(blockings[*n], " "), blockings[*n], work, blockings[*n], work),
        0);
}

static const char *const depths[] = {"--depth 1", "--depth 5", "--depth 8",
                                     "--variant shared-tile --depth 8"};

TEST_EACH(depths, many_at_once, blocked_sor_matches_at_any_depth, n) {
    const Outcome outcome =
        shell("chapter10/run --problem plate --size 203x97 --iterations 1 --history h.csv %s",
              depths[*n]);
    expect_status(outcome, 0);
    expect_printed(outcome, "check    pass");
}
