#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_texture, solve_read_only, solve_matrix_free;
Refusal too_large_for_textures;

static const Variant variants[] = {
    {"texture",
     solve_texture,
     &red_black_sor,
     {&plate, &borders},
     {64, 4},
     .arrays = 7,
     .words_per_cell = 9,
     .refusal = too_large_for_textures},
    {"read-only",
     solve_read_only,
     &red_black_sor,
     {&plate, &borders},
     {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {"matrix-free",
     solve_matrix_free,
     &red_black_sor,
     {&plate, &borders},
     {32, 4},
     .arrays = 1,
     .words_per_cell = 3},
    {0},
};

static const Chapter chapter = {8, "Fewer bytes", variants, .next = "--bench"};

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
