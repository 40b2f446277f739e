// Run it with:  make chapter04 && ./chapter04/run [--variant NAME]
// It is checked against reference_cpu/red_black_sor.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_masked;

static const Variant variants[] = {
    {.name = "masked",
     .solve = solve_masked,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {64, 4},
     .arrays = 7,
     .words_per_cell = 16},
    {0},
};

static const Chapter chapter = {
    .number = 4, .title = "Red-black SOR", .variants = variants, .next = "--omega 1"};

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
