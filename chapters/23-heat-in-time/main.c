// Run it with:  make chapter23 && ./chapter23/run [FILE.ini]
// It is checked against reference_cpu/implicit.c.
#include "common/heat/command/problem_file.h"
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_implicit;
extern const char nafems_t3[]; // chapter.mk builds it in, from examples/

// The words are those of one step's own kernels. The library's come on top, in each solve.
static const Variant variants[] = {
    {.name = "implicit",
     .solve = solve_implicit,
     .method = &implicit_steps,
     .problems = {&any_problem_file, &warming},
     .arrays = 27,
     .words_per_cell = 20},
    {0},
};

static const Chapter chapter = {.number = 23,
                                .title = "Heat in time, in three dimensions",
                                .variants = variants,
                                .next = "--refine 4",
                                .mode = &refine_mode};

static const DefaultFile example = {.name = "nafems-t3.ini", .text = nafems_t3};

int main(int argc, char **argv) {
    set_default_file(&example);
    const Options options = options_parse(argc, argv, &chapter);
    if (options.mode)
        return options.mode->run(&options);

    Run run = run_prepare(&options);
    const bool is_written = run_solve_file(&run);
    const int status = run_finish(&run);
    return is_written ? status : EXIT_SYSTEM;
}
