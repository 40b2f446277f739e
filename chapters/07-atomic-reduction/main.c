#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_atomic, solve_two_pass, solve_shuffle;

static const Variant variants[] = {
    {"atomic",
     solve_atomic,
     &red_black_sor,
     {&plate, &borders},
     {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {"two-pass",
     solve_two_pass,
     &red_black_sor,
     {&plate, &borders},
     {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {"shuffle",
     solve_shuffle,
     &red_black_sor,
     {&plate, &borders},
     {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {0},
};

static const Chapter chapter = {7, "Atomics and shuffles", variants, .next = "--bench"};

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
