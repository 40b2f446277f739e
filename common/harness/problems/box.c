// `box`: Laplace's equation in a volume of points, each face held at its own temperature.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/problems/problem.h"

enum { TOP, BOTTOM, LEFT, RIGHT, FRONT, BACK, FACES };

static const Flag flags[] = {
    {"--faces", "TOP,BOTTOM,LEFT,RIGHT,FRONT,BACK",
     "their temperatures (default 100,0,25,75,10,60)"},
    SLICE_FLAG,
    {0},
};

static void define(Problem *problem, const Arguments *arguments) {
    const double usual[FACES] = {100, 0, 25, 75, 10, 60};
    double *faces = problem->details = allocate(FACES, sizeof(double));
    for (int face = 0; face < FACES; face++)
        faces[face] = usual[face];
    argument_numbers(arguments, "--faces", FACES, faces);
    problem_use_points(problem, 1 / (double)(problem->nx - 1));
    double lowest = INFINITY, highest = -INFINITY;
    for (int face = 0; face < FACES; face++) {
        lowest = fmin(lowest, faces[face]);
        highest = fmax(highest, faces[face]);
    }
    problem->magnitude = fmax(highest, -lowest);
    // Only differences of temperature matter, unless there are none.
    problem->far_error = 0.01 * (highest > lowest ? highest - lowest : fmax(problem->magnitude, 1));
}

// A point on an edge or a corner is nobody's neighbour. It shows the mean of its faces.
static double held_value(const Problem *problem, size_t row, size_t i) {
    const double *faces = problem->details;
    const size_t k = row / problem->ny, j = row % problem->ny;
    const bool is_on[FACES] = {j == problem->ny - 1, j == 0, i == 0,
                               i == problem->nx - 1, k == 0, k == problem->nz - 1};
    double sum = 0;
    int count = 0;
    for (int face = 0; face < FACES; face++) {
        sum += is_on[face] ? faces[face] : 0;
        count += is_on[face];
    }
    return sum / count;
}

static bool is_free(const Problem *problem, int field, size_t row, size_t i) {
    return row > problem->ny && row < (problem->nz - 1) * problem->ny &&
           is_interior_point(problem, field, row % problem->ny, i);
}

static State start(const Problem *problem) {
    const Field T = field_of_size(problem_size(problem));
    ON_ALL_CORES(field_count(T))
    for (size_t row = 0; row < T.ny; row++) {
        const size_t step = is_free(problem, 0, row, 1) ? T.nx - 1 : 1;
        for (size_t i = 0; i < T.nx; i += step)
            AT(T, row, i) = (real)held_value(problem, row, i);
    }
    return state_of(T);
}

static Values values(const Problem *problem, const State *state) {
    return (Values){{{"centre", problem_centre(problem, state->T)}}};
}

// By symmetry, every face of a cube has the same say at its centre.
static double error(const Problem *problem, const State *state) {
    const double *faces = problem->details;
    if (problem->nx != problem->ny || problem->nx != problem->nz)
        return -1;
    double sum = 0;
    for (int face = 0; face < FACES; face++)
        sum += faces[face];
    return fabs(problem_centre(problem, state->T) - sum / FACES);
}

const ProblemType box = {
    .name = "box",
    .summary = "a volume of points whose six faces are held at six temperatures",
    .field_names = {"T"},
    .default_side = 17,
    .smallest_side = 3,
    .tolerance = 1e-3,
    .flags = flags,
    .define = define,
    .start = start,
    .is_free = is_free,
    .values = values,
    .error = error,
    .error_name = "at the centre, where a cube has the mean of its faces",
    .dimensionality = VOLUME_ONLY,
};
