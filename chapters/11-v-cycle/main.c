#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_smoother_only, solve_v_cycle;

#define PROBLEMS {&sine, &bump, &duct, &random_source, &borders}

static const Variant variants[] = {
    {"smoother-only",
     solve_smoother_only,
     &gauss_seidel,
     PROBLEMS,
     {64, 4},
     .arrays = 2,
     .words_per_cell = 8},
    {"v-cycle", solve_v_cycle, &v_cycle, PROBLEMS, {64, 4}, .arrays = 4, .words_per_cell = 27},
    {0},
};

static const Chapter chapter = {11, "The V cycle", variants, .next = "--convergence",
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
