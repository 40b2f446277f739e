// Run it with:  make chapter13 && ./chapter13/run [--variant NAME]
// It is checked against reference_cpu/multigrid.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_fused, solve_mixed_precision, solve_fused_fmg;

// After its first pass, fused-fmg does the cycles of mixed-precision.
static const Variant variants[] = {
    {.name = "fused",
     .solve = solve_fused,
     .method = &joined_cycle,
     .problems = {&sine, &bump, &duct, &random_source, &borders},
     .arrays = 3.67,
     .words_per_cell = 4.67},
    {.name = "mixed-precision",
     .solve = solve_mixed_precision,
     .method = &joined_cycle,
     .problems = {&sine, &bump, &duct, &random_source, &borders},
     .arrays = 3.33,
     .words_per_cell = 3.83,
     .corrects_in_float = true},
    {.name = "fused-fmg",
     .solve = solve_fused_fmg,
     .method = &joined_full_multigrid,
     .problems = {&sine, &bump, &duct, &random_source, &borders},
     .arrays = 4.33,
     .words_per_cell = 3.83,
     .corrects_in_float = true},
    {0},
};

static const Chapter chapter = {.number = 13,
                                .title = "Fused multigrid",
                                .variants = variants,
                                .next = "--convergence",
                                .mode = &convergence_mode};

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
