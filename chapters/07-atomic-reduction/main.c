// Run it with:  make chapter07 && ./chapter07/run [--variant NAME]
// It is checked against reference_cpu/red_black_sor.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_atomic, solve_two_pass, solve_shuffle;

static const Variant variants[] = {
    {.name = "atomic",
     .solve = solve_atomic,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {.name = "two-pass",
     .solve = solve_two_pass,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {.name = "shuffle",
     .solve = solve_shuffle,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {0},
};

static const Chapter chapter = {
    .number = 7, .title = "Atomics and shuffles", .variants = variants, .next = "--bench"};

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
