// Run it with:  make chapter05 && ./chapter05/run [--variant NAME]
// It is checked against reference_cpu/red_black_sor.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_split_field, solve_split_all;

static const Variant variants[] = {
    {.name = "split-field",
     .solve = solve_split_field,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {64, 4},
     .arrays = 7,
     .words_per_cell = 15},
    {.name = "split-all",
     .solve = solve_split_all,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {0},
};

static const Chapter chapter = {
    .number = 5, .title = "Split colours", .variants = variants, .next = "--bench"};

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
