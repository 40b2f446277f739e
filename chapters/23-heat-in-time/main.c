// Run it with:  make chapter23 && ./chapter23/run [FILE.ini]
// It is checked against reference_cpu/implicit.c.
#include "common/harness/problems/network.h"
#include "common/heat/accuracy/improve.h"
#include "common/heat/command/journal.h"
#include "common/heat/command/refine.h"
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_implicit;
extern const ProblemType from_file;

// The words are those of one step's own kernels. The library's come on top, in each solve.
static const Variant variants[] = {
    {.name = "implicit",
     .solve = solve_implicit,
     .method = &implicit_steps,
     .problems = {&from_file, &warming},
     .arrays = 30,
     .words_per_cell = 20},
    {0},
};

static const Chapter chapter = {.number = 23,
                                .title = "Heat in time, in three dimensions",
                                .variants = variants,
                                .next = "--refine 4",
                                .mode = &refine_mode};

int main(int argc, char **argv) {
    const Options options = options_parse(argc, argv, &chapter);
    if (options.mode)
        return options.mode->run(&options);

    Run run = run_prepare(&options);
    Journal *journal = journal_open(&run);
    if (check_kernels(&run)) {
        run.result = options.variant->solve(&run.problem, &run.settings, &run.state);
        improve_answer(&run);
        check_answer(&run);
    }
    const bool is_written = journal_close(journal);
    const int status = run_finish(&run);
    return is_written ? status : EXIT_SYSTEM;
}
