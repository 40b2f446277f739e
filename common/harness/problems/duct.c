// `duct`: laplacian(u) = -1, the speed of a fluid pushed along a square pipe.
#include "common/harness/problems/poisson.h"

static void define(Problem *problem, const Arguments *arguments) {
    (void)arguments;
    poisson_define(problem, 1);
    problem->magnitude = 0.125; // between two walls; four hold it back more
    for (size_t at = 0; at < field_count(problem->source); at++)
        problem->source.values[at] = -1;
    use_relative_residual(problem);
}

const ProblemType duct = {
    .name = "duct",
    .summary = "Poisson's equation, with the source -1: flow along a square pipe",
    .field_names = {"u"},
    .default_side = 129,
    .smallest_side = 3,
    .define = define,
    .start = start_at_zero,
    .is_free = is_interior_point,
    .values = poisson_values,
};
