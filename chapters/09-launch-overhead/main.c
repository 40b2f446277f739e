#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver jacobi_every_step, jacobi_batched, jacobi_graph, sor_every_step, sor_batched, sor_graph;

static const Knob batch[] = {
    {{"--batch", "K", "iterations between visits to the host (default 32)"}, 32, 1, 1024, true},
    {.flag = {0}},
};

// Jacobi's mask of pinned points takes a byte for each.
#define WORDS (2 + 1.0 / sizeof(real))
#define JACOBI                                                                                     \
    &damped_jacobi, {&hot_plate, &borders}, {64, 4}, .arrays = WORDS, .words_per_cell = WORDS
#define SOR &red_black_sor, {&plate}, {64, 4}, .arrays = 1, .words_per_cell = 3

static const Variant variants[] = {
    {"every-step", jacobi_every_step, JACOBI},
    {"batched", jacobi_batched, JACOBI, .knobs = batch},
    {"graph", jacobi_graph, JACOBI, .knobs = batch},
    {"every-step", sor_every_step, SOR},
    {"batched", sor_batched, SOR, .knobs = batch},
    {"graph", sor_graph, SOR, .knobs = batch},
    {0},
};

static const Chapter chapter = {9, "Launch overhead", variants, .next = "--variant every-step"};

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
