// Run it with:  make chapter06 && ./chapter06/run [--variant NAME]
// It is checked against reference_cpu/red_black_sor.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_host_sum, solve_tree;

static const Variant variants[] = {
    {.name = "host-sum",
     .solve = solve_host_sum,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {64, 4},
     .arrays = 8,
     .words_per_cell = 10},
    {.name = "tree",
     .solve = solve_tree,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {0},
};

static const Chapter chapter = {
    .number = 6, .title = "A reduction in shared memory", .variants = variants, .next = "--bench"};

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
