// Run it with:  make chapter03 && ./chapter03/run [--variant NAME]
// It is checked against reference_cpu/jacobi.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_strided, solve_coalesced, solve_vector;

static const Variant variants[] = {
    {.name = "strided",
     .solve = solve_strided,
     .method = &jacobi,
     .problems = {&borders},
     .block = {128, 2},
     .arrays = 2,
     .words_per_cell = 2},
    {.name = "coalesced",
     .solve = solve_coalesced,
     .method = &jacobi,
     .problems = {&borders},
     .block = {128, 2},
     .arrays = 2,
     .words_per_cell = 2},
    {.name = "vector",
     .solve = solve_vector,
     .method = &jacobi,
     .problems = {&borders},
     .block = {64, 4},
     .arrays = 2,
     .words_per_cell = 2},
    {0},
};

static const Chapter chapter = {
    .number = 3, .title = "Coalescing", .variants = variants, .next = "--bench"};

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
