// Run it with:  make chapter14 && ./chapter14/run [--variant NAME]
// It is checked against reference_cpu/stokes_sor.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_one_thread, solve_plain, solve_scaled;

static const Knob batch[] = {
    {.flag = {"--batch", "K", "iterations between visits to the host (default 8)"},
     .fallback = 8,
     .low = 1,
     .high = 1024,
     .spans_iterations = true},
    {.flag = {0}},
};

static const Variant variants[] = {
    {.name = "one-thread",
     .solve = solve_one_thread,
     .method = &plain_stokes_sor,
     .problems = {&channel, &cavity, &swirl},
     .arrays = 4,
     .words_per_cell = 15},
    {.name = "plain",
     .solve = solve_plain,
     .method = &plain_stokes_sor,
     .problems = {&channel, &cavity, &swirl},
     .block = {32, 8},
     .arrays = 3,
     .words_per_cell = 12,
     .knobs = batch},
    {.name = "scaled",
     .solve = solve_scaled,
     .method = &scaled_stokes_sor,
     .problems = {&channel, &cavity, &swirl},
     .block = {32, 8},
     .arrays = 3,
     .words_per_cell = 12,
     .knobs = batch},
    {0},
};

static const Chapter chapter = {.number = 14,
                                .title = "Stokes flow by SOR",
                                .variants = variants,
                                .next = "--variant plain",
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
