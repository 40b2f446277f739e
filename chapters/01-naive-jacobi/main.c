// Run it with:  make chapter01 && ./chapter01/run [--variant NAME]
// It is checked against reference_cpu/jacobi.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_one_thread;

static const char *too_many_points(Size size, Block block) {
    (void)block;
    return size.nx * size.ny > INT32_MAX ? "it launches a block for each point, and a grid holds "
                                           "at most 2^31 - 1 blocks; use chapter 03"
                                         : NULL;
}

static const Variant variants[] = {
    {.name = "one-thread",
     .solve = solve_one_thread,
     .method = &jacobi,
     .problems = {&borders},
     .arrays = 2,
     .words_per_cell = 2,
     .refusal = too_many_points},
    {0},
};

static const Chapter chapter = {
    .number = 1, .title = "A first kernel", .variants = variants, .next = "--size 102"};

int main(int argc, char **argv) {
    const Options options = options_parse(argc, argv, &chapter);
    if (options.mode)
        return options.mode->run(&options);

    Run run = run_prepare(&options);
    if (check_kernels(&run)) {
        run.result = options.variant->solve(&run.problem, &run.settings, &run.state);
        check_answer(&run);
    }
    return run_finish(&run);
}
