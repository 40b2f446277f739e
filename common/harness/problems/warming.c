// `warming`: a plate or a block of random materials, followed for ten steps. It needs no file, and
// so stands in for one when the kernels are checked.
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/random.h"
#include "common/harness/problems/network.h"

typedef struct {
    Network network;
    uint64_t seed;
} Warming;

// The cells of the left side are joined, by a conductance of 1, to a temperature that swings.
static void load(void *context, double time, double weight) {
    (void)weight;
    const Warming *warming = context;
    const Network *net = &warming->network;
    for (size_t row = 0; row < net->b.ny; row++)
        AT(net->b, row, 0) = (real)cos(time + random_at(warming->seed, row, 0));
}

static double spread(const Problem *problem, uint64_t which, size_t row, size_t i) {
    return pow(100, random_at(problem->seed + which, row, i));
}

static void define(Problem *problem, const Arguments *arguments) {
    (void)arguments;
    problem_use_cells(problem);
    Warming *warming = problem->details = allocate(1, sizeof *warming);
    warming->seed = problem->seed;
    Network *net = &warming->network;
    *net = network_create(problem_size(problem));
    TimeSteps *stepping = net->stepping = time_steps_create(problem_size(problem));
    stepping->step = 0.25;
    stepping->count = 10;
    ON_ALL_CORES(problem->unknowns)
    for (size_t row = 0; row < net->d.ny; row++)
        for (size_t i = 0; i < net->d.nx; i++) {
            AT(net->cx, row, i) = (real)(i > 0 ? spread(problem, 1, row, i) : 0);
            AT(net->cy, row, i) = (real)(row % problem->ny > 0 ? spread(problem, 2, row, i) : 0);
            if (row >= problem->ny)
                AT(net->cz, row, i) = (real)spread(problem, 3, row, i);
            const double capacity = 1e-3 * spread(problem, 4, row, i);
            AT(stepping->storage, row, i) = (real)(capacity / (SDIRK_GAMMA * stepping->step));
            AT(net->d, row, i) = (real)(i == 0) + AT(stepping->storage, row, i);
        }
    stepping->varying = (VaryingLoad){.load = load,
                                      .context = warming,
                                      .cells = allocate(net->d.ny, sizeof(uint32_t)),
                                      .count = net->d.ny};
    for (size_t row = 0; row < net->d.ny; row++)
        stepping->varying.cells[row] = (uint32_t)(row * net->d.nx);
    load(warming, 0, 0);
    network_finish(net, 0, 1e-8);
    problem_use_network(problem, net);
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
    .dimensionality = PLATE_OR_VOLUME,
};
