// Two networks on the unit square that need no file: `rough` to time a solver, and `patchwork` to
// catch its mistakes.
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/random.h"
#include "common/harness/problems/network.h"

// Conductivity 1, edges at 0, and a source of noise.
static Network *uniform_network(Problem *problem) {
    problem_use_cells(problem);
    const size_t nx = problem->nx, ny = problem->ny;
    const double cx = problem->dy / problem->dx, cy = 1 / cx, area = problem->dx * problem->dy;
    Network *net = problem->details = allocate(1, sizeof *net);
    *net = network_create(problem_size(problem));
    ON_ALL_CORES(problem->unknowns)
    for (size_t j = 0; j < ny; j++)
        for (size_t i = 0; i < nx; i++) {
            AT(net->cx, j, i) = (real)(i > 0 ? cx : 0);
            AT(net->cy, j, i) = (real)(j > 0 ? cy : 0);
            AT(net->d, j, i) =
                (real)(2 * cx * ((i == 0) + (i == nx - 1)) + 2 * cy * ((j == 0) + (j == ny - 1)));
            AT(net->b, j, i) = (real)(area * (2 * random_at(problem->seed, j, i) - 1));
        }
    return net;
}

static void define_rough(Problem *problem, const Arguments *arguments) {
    (void)arguments;
    Network *net = uniform_network(problem);
    network_finish(net, 0, 1e-10);
    problem_use_network(problem, net);
}

// Holes never touch each other or an edge, so they cut nothing off.
static bool is_hole(const Problem *problem, size_t j, size_t i) {
    return j % 3 == 1 && i % 3 == 1 && is_interior_point(problem, 0, j, i) &&
           random_at(problem->seed + 1, j, i) < 0.3;
}

static void define_patchwork(Problem *problem, const Arguments *arguments) {
    (void)arguments;
    Network *net = uniform_network(problem);
    const uint64_t seed = problem->seed;
    ON_ALL_CORES(problem->unknowns)
    for (size_t j = 0; j < problem->ny; j++)
        for (size_t i = 0; i < problem->nx; i++) {
            const bool solid = !is_hole(problem, j, i), cooled = random_at(seed + 2, j, i) < 0.02;
            AT(net->cx, j, i) *=
                (real)(solid && !is_hole(problem, j, i - 1) ? pow(100, random_at(seed + 3, j, i))
                                                            : 0);
            AT(net->cy, j, i) *=
                (real)(solid && !is_hole(problem, j - 1, i) ? pow(100, random_at(seed + 4, j, i))
                                                            : 0);
            AT(net->d, j, i) += (real)(solid && cooled ? 0.1 : 0);
            AT(net->b, j, i) *= (real)(solid ? 1 : 0);
        }
    network_finish(net, 0, 1e-8);
    problem_use_network(problem, net);
}

#define MADE_UP                                                                                    \
    .field_names = {"T"}, .default_side = 256, .smallest_side = 1, .extra_fields = NETWORK_FIELDS, \
    .release = network_release, .start = start_at_zero, .is_free = network_is_free,                \
    .values = network_values

const ProblemType rough = {
    .name = "rough",
    .summary = "one material, its edges at 0, with a source of noise",
    .define = define_rough,
    MADE_UP,
};

const ProblemType patchwork = {
    .name = "patchwork",
    .summary = "the same with random conductances, holes and cooled cells",
    .define = define_patchwork,
    MADE_UP,
};
