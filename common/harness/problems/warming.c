// `warming`: a plate or a block of random materials, followed for ten steps. It needs no file, and
// so stands in for one when the kernels are checked.
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/random.h"
#include "common/harness/problems/network.h"

// The cells of the left side are joined, by a conductance of 1, to a temperature that swings.
static void load(const Problem *problem, double time, double seconds) {
    (void)seconds;
    const Network *net = network_of(problem);
    for (size_t row = 0; row < net->b.ny; row++)
        AT(net->b, row, 0) = (real)cos(time + random_at(problem->seed, row, 0));
}

static double spread(const Problem *problem, uint64_t which, size_t row, size_t i) {
    return pow(100, random_at(problem->seed + which, row, i));
}

static void define(Problem *problem, const Arguments *arguments) {
    (void)arguments;
    problem_use_cells(problem);
    Network *net = problem->details = allocate(1, sizeof *net);
    *net = network_of_size(problem_size(problem));
    const Field capacity = field_of_size(problem_size(problem));
    ON_ALL_CORES(problem->unknowns)
    for (size_t row = 0; row < capacity.ny; row++)
        for (size_t i = 0; i < capacity.nx; i++) {
            AT(net->cx, row, i) = (real)(i > 0 ? spread(problem, 1, row, i) : 0);
            AT(net->cy, row, i) = (real)(row % problem->ny > 0 ? spread(problem, 2, row, i) : 0);
            if (row >= problem->ny)
                AT(net->cz, row, i) = (real)spread(problem, 3, row, i);
            AT(net->d, row, i) = i == 0;
            AT(capacity, row, i) = (real)(1e-3 * spread(problem, 4, row, i));
        }
    Course *course = course_create(problem, capacity, 0, 0.25, 10);
    course->load = load;
    course->varying = allocate(capacity.ny, sizeof *course->varying);
    for (size_t row = 0; row < capacity.ny; row++)
        course->varying[course->varying_count++] = (uint32_t)(row * capacity.nx);
    load(problem, 0, 0);
    network_finish(problem, 0, 1e-8);
    problem->magnitude = 1;
}

static const Flag flags[] = {SLICE_FLAG, {0}};

const ProblemType warming = {
    .name = "warming",
    .summary = "random materials, in 2D or 3D, whose left side follows a swinging temperature",
    .field_names = {"T"},
    .default_side = 64,
    .smallest_side = 1,
    .flags = flags,
    .extra_fields = NETWORK_FIELDS,
    .define = define,
    .release = network_release,
    .start = start_at_zero,
    .is_free = network_is_free,
    .values = network_values,
    .may_be_volume = true,
};
