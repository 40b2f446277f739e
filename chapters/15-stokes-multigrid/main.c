// Run it with:  make chapter15 && ./chapter15/run [--variant NAME]
// It is checked against reference_cpu/stokes_multigrid.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_v_cycle, solve_f_cycle, solve_fused;

static const Knob sweeps[] = {
    {.flag = {"--pre", "K", "sweeps on the way down (default 2)"}, .fallback = 2, .high = 100},
    {.flag = {"--post", "K", "sweeps on the way up (default 2)"}, .fallback = 2, .high = 100},
    {.flag = {0}},
};

// The words are for the default sweeps, and no force.
static const Variant variants[] = {
    {.name = "v-cycle",
     .solve = solve_v_cycle,
     .method = &stokes_v_cycle,
     .problems = {&cavity, &channel, &swirl},
     .block = {64, 4},
     .arrays = 6.34,
     .words_per_cell = 132,
     .knobs = sweeps},
    {.name = "f-cycle",
     .solve = solve_f_cycle,
     .method = &stokes_f_cycle,
     .problems = {&cavity, &channel, &swirl},
     .block = {64, 4},
     .arrays = 6.34,
     .words_per_cell = 183,
     .knobs = sweeps},
    {.name = "fused",
     .solve = solve_fused,
     .method = &stokes_f_cycle,
     .problems = {&cavity, &channel, &swirl},
     .arrays = 8.34,
     .words_per_cell = 56},
    {0},
};

static const Chapter chapter = {.number = 15,
                                .title = "Stokes flow by multigrid",
                                .variants = variants,
                                .next = "--size 512 --output cavity.png",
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
