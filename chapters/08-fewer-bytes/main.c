// Run it with:  make chapter08 && ./chapter08/run [--variant NAME]
// It is checked against reference_cpu/red_black_sor.c.
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_texture, solve_read_only, solve_matrix_free;
Refusal too_large_for_textures;

static const Variant variants[] = {
    {.name = "texture",
     .solve = solve_texture,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {64, 4},
     .arrays = 7,
     .words_per_cell = 9,
     .refusal = too_large_for_textures},
    {.name = "read-only",
     .solve = solve_read_only,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {64, 4},
     .arrays = 7,
     .words_per_cell = 9},
    {.name = "matrix-free",
     .solve = solve_matrix_free,
     .method = &red_black_sor,
     .problems = {&plate, &borders},
     .block = {32, 4},
     .arrays = 1,
     .words_per_cell = 3},
    {0},
};

static const Chapter chapter = {
    .number = 8, .title = "Fewer bytes", .variants = variants, .next = "--bench"};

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
