#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_host_sum, solve_tree;

static const Variant variants[] = {
    {"host-sum",
     solve_host_sum,
     &red_black_sor,
     {&plate, &borders},
     {64, 4},
     .arrays = 8,
     .words_per_cell = 10},
    {"tree",
     solve_tree,
     &red_black_sor,
     {&plate, &borders},
     {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {0},
};

static const Chapter chapter = {6, "A reduction in shared memory", variants, .next = "--bench"};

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
