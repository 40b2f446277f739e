#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_strided, solve_coalesced, solve_vector;

static const Variant variants[] = {
    {"strided", solve_strided, &jacobi, {&borders}, {128, 2}, .arrays = 2, .words_per_cell = 2},
    {"coalesced", solve_coalesced, &jacobi, {&borders}, {128, 2}, .arrays = 2, .words_per_cell = 2},
    {"vector", solve_vector, &jacobi, {&borders}, {64, 4}, .arrays = 2, .words_per_cell = 2},
    {0},
};

static const Chapter chapter = {3, "Coalescing", variants, .next = "--bench"};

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
