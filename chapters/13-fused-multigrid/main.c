#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_fused, solve_mixed_precision, solve_fused_fmg;

#define PROBLEMS {&sine, &bump, &duct, &random_source, &borders}

// After its first pass, fused-fmg does the cycles of mixed-precision.
static const Variant variants[] = {
    {"fused", solve_fused, &joined_cycle, PROBLEMS, .arrays = 3.67, .words_per_cell = 4.67},
    {"mixed-precision", solve_mixed_precision, &joined_cycle, PROBLEMS, .arrays = 3.33,
     .words_per_cell = 3.83, .corrects_in_float = true},
    {"fused-fmg", solve_fused_fmg, &joined_full_multigrid, PROBLEMS, .arrays = 4.33,
     .words_per_cell = 3.83, .corrects_in_float = true},
    {0},
};

static const Chapter chapter = {13, "Fused multigrid", variants, .next = "--convergence",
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
