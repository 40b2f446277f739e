// Run it with:  make chapter26 && ./chapter26/run [IMAGE]
// It is checked against reference_cpu/seepage.c. Its kernels are in common/library/stokes/.
#include "common/harness/problems/pores.h"
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_blocks;

// The library's memory and traffic go by the pores. These are for `grains` in a plate.
static const Variant variants[] = {
    {.name = "blocks",
     .solve = solve_blocks,
     .method = &block_stokes,
     .problems = {&grains, &empty_duct, &pore_image},
     .arrays = 25,
     .words_per_cell = 120},
    {0},
};

static const Chapter chapter = {.number = 26,
                                .title = "Flow in pores",
                                .variants = variants,
                                .next = "--size 512 --output grains.png"};

int main(int argc, char **argv) {
    const Options options = options_parse(argc, argv, &chapter);
    if (options.mode)
        return options.mode->run(&options);

    Run run = run_prepare(&options);
    if (option_given(&options, "--initial"))
        fail(EXIT_USAGE, "the library starts from still fluid; leave out --initial");
    run_solve(&run);
    return run_finish(&run);
}
