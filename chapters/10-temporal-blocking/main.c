#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver jacobi_shared_tile, jacobi_registers, sor_shared_tile, sor_registers;

// A pass does as many sweeps as it has a kernel for, up to --depth.
#define DEPTH(fallback, deepest)                                                                   \
    {                                                                                              \
        {{"--depth", "K", "the most sweeps in one trip to memory"}, fallback, 1, deepest, true}, { \
            .flag = {0}                                                                            \
        }                                                                                          \
    }
static const Knob jacobi_tile_depth[] = DEPTH(sizeof(real) == 4 ? 8 : 6, 16);
static const Knob jacobi_register_depth[] = DEPTH(sizeof(real) == 4 ? 16 : 10, 16);
static const Knob sor_tile_depth[] = DEPTH(4, 8);
static const Knob sor_register_depth[] = DEPTH(sizeof(real) == 4 ? 8 : 4, 8);

// The words are those that one plain sweep must move, so a share of the copy can pass 100%.
#define TRAFFIC .arrays = 2, .words_per_cell = 2

static const Variant variants[] = {
    {"shared-tile",
     jacobi_shared_tile,
     &jacobi,
     {&borders},
     {64, 4},
     TRAFFIC,
     .knobs = jacobi_tile_depth},
    {"registers", jacobi_registers, &jacobi, {&borders}, TRAFFIC, .knobs = jacobi_register_depth},
    {"shared-tile",
     sor_shared_tile,
     &red_black_sor,
     {&plate},
     {32, 8},
     TRAFFIC,
     .knobs = sor_tile_depth},
    {"registers", sor_registers, &red_black_sor, {&plate}, TRAFFIC, .knobs = sor_register_depth},
    {0},
};

static const Chapter chapter = {10, "Temporal blocking", variants, .next = "--bench"};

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
