// `borders`: Laplace's equation on a grid of points, each edge held at its own temperature.
#include <math.h>

#include "common/harness/problems/finite_volume.h"
#include "common/harness/problems/poisson.h"
#include "common/harness/problems/rectangle.h"

static const Flag flags[] = {
    {"--borders", "TOP,BOTTOM,LEFT,RIGHT", "the edges' temperatures (default 100,0,25,75)"},
    {0},
};

static void define(Problem *problem, const Arguments *arguments) {
    double edges[] = {100, 0, 25, 75};
    argument_numbers(arguments, "--borders", 4, edges);
    problem_use_points(problem, 1 / (double)(problem->nx - 1));
    problem->edges = (Edges){edges[0], edges[1], edges[2], edges[3]};
    const double lowest = fmin(fmin(edges[0], edges[1]), fmin(edges[2], edges[3]));
    const double highest = fmax(fmax(edges[0], edges[1]), fmax(edges[2], edges[3]));
    problem->magnitude = fmax(highest, -lowest);
    // Only differences of temperature matter, unless there are none.
    problem->far_error = 0.01 * (highest > lowest ? highest - lowest
                                 : highest != 0   ? fabs(highest)
                                                  : 1);
    use_relative_residual(problem);
}

static State start(const Problem *problem) {
    Field T = field_create(problem->nx, problem->rows);
    for (size_t j = 0, row = problem->first_row; j < T.ny; j++, row++) {
        const size_t step = row == 0 || row == problem->ny - 1 ? 1 : T.nx - 1;
        for (size_t i = 0; i < T.nx; i += step)
            AT(T, j, i) = (real)edge_temperature(problem, row, i);
    }
    return state_of(T);
}

static Values values(const Problem *problem, const State *state) {
    return (Values){{{"centre", problem_centre(problem, state->T)}}};
}

const ProblemType borders = {
    .name = "borders",
    .summary = "a grid of points whose four edges are held at four temperatures",
    .field_names = {"T"},
    .default_side = 66,
    .smallest_side = 3,
    .tolerance = 1e-3,
    .flags = flags,
    .define = define,
    .start = start,
    .is_free = is_interior_point,
    .values = values,
    .error = rectangle_error,
    .error_name = RECTANGLE_ERROR_NAME,
};
