// `plate`: the unit square in finite volumes, its top edge at 1 and the other three at 0.
#include "common/harness/problems/problem.h"
#include "common/harness/problems/rectangle.h"

static void define(Problem *problem, const Arguments *arguments) {
    (void)arguments;
    problem_use_cells(problem);
    problem->edges = (Edges){.top = 1};
    problem->magnitude = 1;
    problem->far_error = 0.01;
}

static bool is_free(const Problem *problem, int field, size_t j, size_t i) {
    (void)problem, (void)field, (void)j, (void)i;
    return true;
}

static Values values(const Problem *problem, const State *state) {
    const Field T = state->T;
    return (Values){{
        {"centre", field_centre(T)},
        {"above_centre", field_sample(T, 0.75 / problem->dy - 0.5, 0.5 / problem->dx - 0.5)},
        {"top_corner", AT(T, T.ny - 1, 0)},
    }};
}

const ProblemType plate = {
    .name = "plate",
    .summary = "the unit square in cells, its top edge at 1 and the others at 0",
    .field_names = {"T"},
    .default_side = 128,
    .smallest_side = 1,
    .tolerance = 1e-6,
    .define = define,
    .start = start_at_zero,
    .is_free = is_free,
    .values = values,
    .error = rectangle_error,
    .error_name = RECTANGLE_ERROR_NAME,
};
