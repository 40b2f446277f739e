// Run it with:  make chapter09 && ./chapter09/run [--variant NAME]
// It is checked against reference_cpu/damped_jacobi.c and red_black_sor.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver jacobi_every_step, jacobi_batched, jacobi_graph, sor_every_step, sor_batched, sor_graph;

static const Knob batch[] = {
    {.flag = {"--batch", "K", "iterations between visits to the host (default 32)"},
     .fallback = 32,
     .low = 1,
     .high = 1024,
     .spans_iterations = true},
    {.flag = {0}},
};

// Jacobi's mask of fixed points takes a byte for each.
#define WORDS (2 + 1.0 / sizeof(real))

static const Variant variants[] = {
    {.name = "every-step",
     .solve = jacobi_every_step,
     .method = &damped_jacobi,
     .problems = {&hot_plate, &borders},
     .block = {64, 4},
     .arrays = WORDS,
     .words_per_cell = WORDS},
    {.name = "batched",
     .solve = jacobi_batched,
     .method = &damped_jacobi,
     .problems = {&hot_plate, &borders},
     .block = {64, 4},
     .arrays = WORDS,
     .words_per_cell = WORDS,
     .knobs = batch},
    {.name = "graph",
     .solve = jacobi_graph,
     .method = &damped_jacobi,
     .problems = {&hot_plate, &borders},
     .block = {64, 4},
     .arrays = WORDS,
     .words_per_cell = WORDS,
     .knobs = batch},
    {.name = "every-step",
     .solve = sor_every_step,
     .method = &red_black_sor,
     .problems = {&plate},
     .block = {64, 4},
     .arrays = 1,
     .words_per_cell = 3},
    {.name = "batched",
     .solve = sor_batched,
     .method = &red_black_sor,
     .problems = {&plate},
     .block = {64, 4},
     .arrays = 1,
     .words_per_cell = 3,
     .knobs = batch},
    {.name = "graph",
     .solve = sor_graph,
     .method = &red_black_sor,
     .problems = {&plate},
     .block = {64, 4},
     .arrays = 1,
     .words_per_cell = 3,
     .knobs = batch},
    {0},
};

static const Chapter chapter = {
    .number = 9, .title = "Launch overhead", .variants = variants, .next = "--variant every-step"};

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
