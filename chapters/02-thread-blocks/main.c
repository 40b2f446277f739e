// Run it with:  make chapter02 && ./chapter02/run [--variant NAME]
// It is checked against reference_cpu/damped_jacobi.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_row_per_block, solve_flat;

static const char *row_too_long(Size size, Block block) {
    (void)block;
    return size.nx > 1024 ? "it needs a thread for each column, and a block holds at most 1024 "
                            "threads; use --variant flat"
                          : NULL;
}

static const char *block_not_flat(Size size, Block block) {
    (void)size;
    return block.y > 1 ? "its blocks have one dimension; give --block a single number" : NULL;
}

// The mask of fixed points takes a byte for each.
#define WORDS (2 + 1.0 / sizeof(real))

static const Variant variants[] = {
    {.name = "row-per-block",
     .solve = solve_row_per_block,
     .method = &damped_jacobi,
     .problems = {&hot_plate, &borders},
     .arrays = WORDS,
     .words_per_cell = WORDS,
     .refusal = row_too_long},
    {.name = "flat",
     .solve = solve_flat,
     .method = &damped_jacobi,
     .problems = {&hot_plate, &borders},
     .block = {256, 1},
     .arrays = WORDS,
     .words_per_cell = WORDS,
     .refusal = block_not_flat},
    {0},
};

static const Chapter chapter = {.number = 2,
                                .title = "Threads, warps and blocks",
                                .variants = variants,
                                .next = "--variant row-per-block"};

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
