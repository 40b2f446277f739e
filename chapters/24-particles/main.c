// Run it with:  make chapter24 && ./chapter24/run [--variant NAME]
// It is checked against reference_cpu/leapfrog.c.
#include "common/harness/problems/plasma.h"
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_atomic, solve_private, solve_sorted;
Refusal refuse_many_cells;
extern const Mode bunching_mode;

static double values_of_grid(Size size) {
    return 1.5 * (double)size.nx;
}

// The last is the default. A particle is one word of 8 bytes, and counts as a cell.
static const Variant variants[] = {
    {.name = "atomic",
     .solve = solve_atomic,
     .method = &leapfrog,
     .problems = {&two_streams, &landau},
     .arrays = 1,
     .words_per_cell = 2,
     .extra_values = values_of_grid},
    {.name = "sorted",
     .solve = solve_sorted,
     .method = &sorted_leapfrog,
     .problems = {&two_streams, &landau},
     .arrays = 2,
     .words_per_cell = 6,
     .extra_values = values_of_grid},
    {.name = "private",
     .solve = solve_private,
     .method = &leapfrog,
     .problems = {&two_streams, &landau},
     .arrays = 1,
     .words_per_cell = 2,
     .refusal = refuse_many_cells,
     .extra_values = values_of_grid},
    {0},
};

static const Chapter chapter = {.number = 24,
                                .title = "Particles",
                                .variants = variants,
                                .next = "--size 128x2048 --output beams.png",
                                .mode = &bunching_mode};

int main(int argc, char **argv) {
    const Options options = options_parse(argc, argv, &chapter);
    if (options.mode)
        return options.mode->run(&options);

    Run run = run_prepare(&options);
    return run_evolve(&run);
}
