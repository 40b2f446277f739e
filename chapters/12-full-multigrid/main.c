// Run it with:  make chapter12 && ./chapter12/run [--variant NAME]
// It is checked against reference_cpu/multigrid.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_w_cycle, solve_f_cycle, solve_fmg;

static const Knob sweeps[] = {
    {.flag = {"--pre", "K", "sweeps on the way down (default 2)"}, .fallback = 2, .high = 100},
    {.flag = {"--post", "K", "sweeps on the way up (default 2)"}, .fallback = 2, .high = 100},
    {.flag = {0}},
};

// The words are for the default sweeps. After its first pass, fmg does V cycles.
static const Variant variants[] = {
    {.name = "w-cycle",
     .solve = solve_w_cycle,
     .method = &w_cycle,
     .problems = {&sine, &bump, &duct, &random_source, &borders},
     .block = {64, 4},
     .arrays = 4,
     .words_per_cell = 63.5,
     .knobs = sweeps},
    {.name = "f-cycle",
     .solve = solve_f_cycle,
     .method = &f_cycle,
     .problems = {&sine, &bump, &duct, &random_source, &borders},
     .block = {64, 4},
     .arrays = 4,
     .words_per_cell = 56.7,
     .knobs = sweeps},
    {.name = "fmg",
     .solve = solve_fmg,
     .method = &full_multigrid,
     .problems = {&sine, &bump, &duct, &random_source, &borders},
     .block = {64, 4},
     .arrays = 4,
     .words_per_cell = 43,
     .knobs = sweeps},
    {0},
};

static const Chapter chapter = {.number = 12,
                                .title = "Full multigrid",
                                .variants = variants,
                                .next = "--convergence --iterations 1",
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
