// Chapter 22, and through it the library's convergence.
#include "tests/support/answers.h"

static const char *const kinds[] = {"uniform", "lognormal", "islands", "noise", "salt", "pores"};

TEST_EACH(kinds, materials, slow_takes_at_most_thirty_iterations, n) {
    const char *const sizes[] = {on_gpu() ? "1024" : "160", on_gpu() ? "96x96x96" : "28x28x28"};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        const Outcome outcome =
            shell("chapter22/run --kind %s --size %s --json", kinds[*n], sizes[s]);
        expect_status(outcome, 0);
        expect_text(outcome, "check", "pass");
        cr_expect_leq(number(outcome, "iterations"), 30);
    }
}

TEST_EACH(kinds, materials, slow_agrees_with_elimination_on_awkward_shapes, n) {
    expect_status(shell("chapter22/run --check-shapes --kind %s", kinds[*n]), 0);
}

Test(materials, one_material_conducts_as_itself) {
    expect_near(shell("chapter22/run --kind uniform --size 9x5x7 --json"), "effective_conductivity",
                1, 1e-12);
}

Test(materials, repeats_to_the_last_bit) {
    expect_status(shell("for n in 1 2; do chapter22/run --kind salt --size 30x20x25 --no-check "
                        "--output $n.npy || exit; done; cmp 1.npy 2.npy"),
                  0);
}

Test(materials, holes_have_no_nodes_and_the_levels_shrink) {
    const Outcome levels =
        shell("chapter22/run --levels --kind pores --size 100 --json --output a.png");
    const double share =
        number(shell("chapter22/run --kind pores --size 100 --json"), "conducting_share");
    const json_t *nodes = member(levels, "nodes");
    cr_expect_float_eq(json_number_value(json_array_get(nodes, 0)), 1e4 * share, 1e-6);
    cr_expect_lt(json_number_value(json_array_get(nodes, 1)), 1e4 * share / 3);
    cr_expect_gt(number(levels, "floating_pieces"), 0);
    cr_expect(strncmp(read_text(scratch("a.png")) + 1, "PNG", 3) == 0);
}

Test(materials, refuses_what_cannot_work) {
    expect_error(shell("chapter22/run --kind wood"), 2, "no --kind 'wood'");
    expect_error(shell("chapter22/run --slice x"), 2, "is a plate");
    expect_error(shell("chapter22/run --levels --size 9x9x9 --output a.png"), 2, "for a plate");
    expect_error(shell("chapter22/run --size 32 --tol 1e-25"), 1, "rounding floor");
}
