// Run it with:  make chapter17 && mpirun -n 2 ./chapter17/run [--variant NAME]
// It is checked against reference_cpu/jacobi.c and multigrid.c.
#include "ranks.h"
#include "reference_cpu/reference.h"

Solver solve_blocking, solve_overlap, solve_multigrid;
extern const Mode model_mode;

static const Knob direct[] = {
    {.flag = {"--cuda-aware", NULL, "hand MPI device memory, if yours can take it"}},
    {.flag = {0}},
};

static const Variant variants[] = {
    {.name = "blocking",
     .solve = solve_blocking,
     .method = &jacobi,
     .problems = {&borders},
     .block = {64, 4},
     .arrays = 2,
     .words_per_cell = 2,
     .refusal = too_many_ranks,
     .knobs = direct},
    {.name = "overlap",
     .solve = solve_overlap,
     .method = &jacobi,
     .problems = {&borders},
     .block = {64, 4},
     .arrays = 2,
     .words_per_cell = 2,
     .refusal = too_many_ranks,
     .knobs = direct},
    {.name = "multigrid",
     .solve = solve_multigrid,
     .method = &v_cycle,
     .problems = {&borders, &sine, &random_source},
     .block = {64, 4},
     .arrays = 4,
     .words_per_cell = 27,
     .refusal = too_many_ranks,
     .knobs = direct},
    {0},
};

static const Chapter chapter = {.number = 17,
                                .title = "Past one GPU",
                                .variants = variants,
                                .next = "--variant overlap",
                                .mode = &model_mode,
                                .team = &ranks};

int main(int argc, char **argv) {
    ranks_start(&argc, &argv);
    const Options options = options_parse(argc, argv, &chapter);
    if (options.mode)
        return ranks_finish(options.mode->run(&options));

    Run run = run_prepare(&options);
    if (check_kernels(&run)) {
        run.result = options.variant->solve(&run.problem, &run.settings, &run.state);
        check_answer(&run);
    }
    return ranks_finish(run_finish(&run));
}
