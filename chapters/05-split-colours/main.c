#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_split_field, solve_split_all;

static const Variant variants[] = {
    {"split-field",
     solve_split_field,
     &red_black_sor,
     {&plate, &borders},
     {64, 4},
     .arrays = 7,
     .words_per_cell = 15},
    {"split-all",
     solve_split_all,
     &red_black_sor,
     {&plate, &borders},
     {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {0},
};

static const Chapter chapter = {5, "Split colours", variants, .next = "--bench"};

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
