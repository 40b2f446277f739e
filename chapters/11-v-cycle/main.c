// Run it with:  make chapter11 && ./chapter11/run [--variant NAME]
// It is checked against reference_cpu/gauss_seidel.c and multigrid.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_smoother_only, solve_v_cycle;

static const Variant variants[] = {
    {.name = "smoother-only",
     .solve = solve_smoother_only,
     .method = &gauss_seidel,
     .problems = {&sine, &bump, &duct, &random_source, &borders},
     .block = {64, 4},
     .arrays = 2,
     .words_per_cell = 8},
    {.name = "v-cycle",
     .solve = solve_v_cycle,
     .method = &v_cycle,
     .problems = {&sine, &bump, &duct, &random_source, &borders},
     .block = {64, 4},
     .arrays = 4,
     .words_per_cell = 27},
    {0},
};

static const Chapter chapter = {.number = 11,
                                .title = "The V cycle",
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
