#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_w_cycle, solve_f_cycle, solve_fmg;

static const Knob sweeps[] = {
    [PRE_SWEEPS] = {{"--pre", "K", "sweeps on the way down (default 2)"}, 2, 0, 100, false},
    [POST_SWEEPS] = {{"--post", "K", "sweeps on the way up (default 2)"}, 2, 0, 100, false},
    {.flag = {0}},
};

#define PROBLEMS {&sine, &bump, &duct, &random_source, &borders}

// The words are for the default sweeps. After its first pass, fmg does V cycles.
static const Variant variants[] = {
    {"w-cycle",
     solve_w_cycle,
     &w_cycle,
     PROBLEMS,
     {64, 4},
     .arrays = 4,
     .words_per_cell = 63.5,
     .knobs = sweeps},
    {"f-cycle",
     solve_f_cycle,
     &f_cycle,
     PROBLEMS,
     {64, 4},
     .arrays = 4,
     .words_per_cell = 56.7,
     .knobs = sweeps},
    {"fmg",
     solve_fmg,
     &full_multigrid,
     PROBLEMS,
     {64, 4},
     .arrays = 4,
     .words_per_cell = 43,
     .knobs = sweeps},
    {0},
};

static const Chapter chapter = {12, "Full multigrid", variants,
                                .next = "--convergence --iterations 1", .mode = &convergence_mode};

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
