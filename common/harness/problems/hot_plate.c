// `hot-plate`: a warm plate with three cold edges. The top edge, a bar and one point are hot.
#include "common/harness/base/cores.h"
#include "common/harness/problems/problem.h"

enum { HOT = 100, WARM = 50 };

// The bar and the point are placed on a grid of 1024, and move with the size.
static size_t scaled(size_t index, size_t side) {
    return index * side / 1024;
}

static bool is_heater(const Problem *problem, size_t j, size_t i) {
    const bool on_bar = j == scaled(400, problem->ny) && i <= scaled(330, problem->nx);
    const bool on_point = j == scaled(200, problem->ny) && i == scaled(500, problem->nx);
    return on_bar || on_point;
}

static bool is_free(const Problem *problem, int field, size_t j, size_t i) {
    return is_interior_point(problem, field, j, i) && !is_heater(problem, j, i);
}

static void define(Problem *problem, const Arguments *arguments) {
    (void)arguments;
    problem_use_points(problem, 1 / (double)(problem->nx - 1));
    problem->edges = (Edges){.top = HOT};
    problem->magnitude = HOT;
    problem->stops_on_residual = true;
}

static State start(const Problem *problem) {
    Field T = field_create(problem->nx, problem->ny);
    ON_ALL_CORES(field_count(T))
    for (size_t j = 1; j < T.ny; j++)
        for (size_t i = 1; i < T.nx - 1; i++)
            AT(T, j, i) = is_free(problem, 0, j, i) ? WARM : HOT;
    return state_of(T);
}

static Values values(const Problem *problem, const State *state) {
    (void)problem;
    size_t above = 0;
    for (size_t at = 0; at < field_count(state->T); at++)
        above += state->T.values[at] > WARM + 1;
    return (Values){{
        {"centre", field_centre(state->T)},
        {"mean", field_sum(state->T) / (double)field_count(state->T)},
        {"points_above_51", (double)above},
    }};
}

const ProblemType hot_plate = {
    .name = "hot-plate",
    .summary = "a plate at 50 with three edges at 0, and an edge, a bar and a point at 100",
    .field_names = {"T"},
    .default_side = 1024,
    .smallest_side = 3,
    .tolerance = 0.1,
    .damping = 0.5,
    .define = define,
    .start = start,
    .is_free = is_free,
    .values = values,
};
