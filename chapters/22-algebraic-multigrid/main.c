// Run it with:  make chapter22 && ./chapter22/run [--kind NAME]
// It is checked against reference_cpu/materials.c. Its kernels are in common/library/.
#include "common/harness/problems/materials.h"
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_algebraic;
extern const Mode levels_mode;

// The words are those of the finest level alone, in a plate.
static const Variant variants[] = {
    {.name = "algebraic",
     .solve = solve_algebraic,
     .method = &algebraic_multigrid,
     .problems = {&materials},
     .arrays = 16,
     .words_per_cell = 24},
    {0},
};

static const Chapter chapter = {.number = 22,
                                .title = "Algebraic multigrid",
                                .variants = variants,
                                .next = "--levels",
                                .mode = &levels_mode};

int main(int argc, char **argv) {
    const Options options = options_parse(argc, argv, &chapter);
    if (options.mode)
        return options.mode->run(&options);

    Run run = run_prepare(&options);
    run_solve(&run);
    return run_finish(&run);
}
