// `random`: a source with every wavelength in it, or the user's own.
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/random.h"
#include "common/harness/formats/npy.h"
#include "common/harness/problems/poisson.h"

static const Flag flags[] = {
    {"--source", "FILE.npy", "your own source for random, on the full grid; its edges are ignored"},
    {0},
};

static void define(Problem *problem, const Arguments *arguments) {
    const char *path = argument_text(arguments, "--source");
    poisson_define(problem, 1);
    if (path) {
        unsigned char *edges = problem_pinned(problem);
        read_npy_rows(problem->source, problem->first_row, problem->ny, path, edges);
        free(edges);
    } else {
        ON_ALL_CORES(field_count(problem->source))
        for (size_t j = 1; j < problem->rows - 1; j++)
            for (size_t i = 1; i < problem->nx - 1; i++)
                AT(problem->source, j, i) =
                    (real)(2 * random_at(problem->seed, problem->first_row + j, i) - 1);
    }
    problem->magnitude = problem_largest(problem, field_largest_magnitude(problem->source)) / 8;
    use_relative_residual(problem);
}

const ProblemType random_source = {
    .name = "random",
    .summary = "Poisson's equation, with a random source or yours",
    .field_names = {"u"},
    .default_side = 129,
    .smallest_side = 3,
    .flags = flags,
    .sized_by = "--source",
    .define = define,
    .start = start_at_zero,
    .is_free = is_interior_point,
    .values = poisson_values,
};
