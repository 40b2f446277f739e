// Run it with:  make chapter16 && ./chapter16/run [--variant NAME]
// It is checked against reference_cpu/conjugate_gradients.c.
#include "common/harness/problems/network.h"
#include "common/heat/accuracy/improve.h"
#include "common/heat/command/refine.h"
#include "common/relax.h"
#include "from_file.h"
#include "reference_cpu/reference.h"

Solver solve_cg, solve_multigrid_cg;

static const Knob coarsest[] = {
    {.flag = {"--coarsest", "N", "solve directly once no side is longer (default 64)"},
     .fallback = 64,
     .low = 1,
     .high = 64},
    {.flag = {0}},
};

// The figures are for square cells. Long ones make the coarse levels up to three times as large.
static const Variant variants[] = {
    {.name = "cg",
     .solve = solve_cg,
     .method = &diagonal_cg,
     .problems = {&from_file, &rough, &patchwork},
     .block = {64, 4},
     .arrays = 8,
     .words_per_cell = 20},
    {.name = "multigrid-cg",
     .solve = solve_multigrid_cg,
     .method = &multigrid_cg,
     .problems = {&from_file, &rough, &patchwork},
     .block = {64, 4},
     .arrays = 10.67,
     .words_per_cell = 49.3,
     .knobs = coarsest,
     .corrects_in_float = true},
    {0},
};

static const Chapter chapter = {.number = 16,
                                .title = "Solve your own problem",
                                .variants = variants,
                                .next = "--refine 4",
                                .mode = &refine_mode};

int main(int argc, char **argv) {
    const Options options = options_parse(argc, argv, &chapter);
    if (options.mode)
        return options.mode->run(&options);

    Run run = run_prepare(&options);
    advise_when_slow(&run);
    if (check_kernels(&run)) {
        run.result = options.variant->solve(&run.problem, &run.settings, &run.state);
        improve_answer(&run);
        check_answer(&run);
    }
    return run_finish(&run);
}
