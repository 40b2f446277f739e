// Run it with:  make chapter16 && ./chapter16/run [--variant NAME]
// It is checked against reference_cpu/conjugate_gradients.c.
#include "common/heat/command/problem_file.h"
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_cg, solve_multigrid_cg;
extern const char nafems_t4[]; // chapter.mk builds it in, from examples/

static const Knob coarsest[] = {
    {.flag = {"--coarsest", "N", "solve directly once no side is longer (default 64)"},
     .fallback = 64,
     .low = 1,
     .high = 64},
    {.flag = {0}},
};

// The figures are for square cells. Long ones make the coarse levels up to three times as large.
static const Variant variants[] = {
    {.name = "cg",
     .solve = solve_cg,
     .method = &diagonal_cg,
     .problems = {&steady_plate_file, &rough, &patchwork},
     .block = {64, 4},
     .arrays = 8,
     .words_per_cell = 20},
    {.name = "multigrid-cg",
     .solve = solve_multigrid_cg,
     .method = &multigrid_cg,
     .problems = {&steady_plate_file, &rough, &patchwork},
     .block = {64, 4},
     .arrays = 10.67,
     .words_per_cell = 49.3,
     .knobs = coarsest,
     .corrects_in_float = true},
    {0},
};

static const Chapter chapter = {.number = 16,
                                .title = "Solve your own problem",
                                .variants = variants,
                                .next = "--refine 4",
                                .mode = &refine_mode};

static void require_steady_plate(const Description *d) {
    if (dimensions_of(d) == 3 || is_in_time(d))
        fail(EXIT_USAGE,
             "%s is %s, and this chapter is steady and 2D; give it to ./chapter23/run, which is "
             "installed as relax",
             d->path, is_in_time(d) ? "a problem in time" : "in three dimensions");
}

static const DefaultFile example = {
    .name = "nafems-t4.ini", .text = nafems_t4, .require_solvable = require_steady_plate};

// Names the better solver, once a file has taken this one many iterations.
static bool advise_once(void *monitor, const Result *result) {
    enum { MANY_ITERATIONS = 200 };
    static bool has_advised;
    if (!has_advised && result->iterations >= MANY_ITERATIONS) {
        has_advised = true;
        print_note("%d iterations so far. ./chapter23/run, installed as relax, takes the same "
                   "file, and its multigrid suits such materials better",
                   MANY_ITERATIONS);
    }
    const Observer usual = monitor_observer(monitor);
    return usual.notify(usual.context, result);
}

int main(int argc, char **argv) {
    set_default_file(&example);
    const Options options = options_parse(argc, argv, &chapter);
    if (options.mode)
        return options.mode->run(&options);

    Run run = run_prepare(&options);
    if (heat_of(&run.problem) && !option_given(&options, "--variant") &&
        !option_given(&options, "--iterations"))
        run.settings.observer = (Observer){advise_once, run.monitor};
    run_solve_file(&run);
    return run_finish(&run);
}
