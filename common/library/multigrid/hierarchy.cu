// The levels, each made from the one above it by a few passes of matching.
#include "common/library/multigrid/hierarchy.cuh"

#include "common/library/multigrid/galerkin.cuh"

namespace relax {
namespace {

struct SetUp {
    const Queue &queue;
    Arena &kept;
    AlternatingArenas &scratch; // since a pass reads the last one's network
};

template <typename Network>
__global__ void invert_diagonal(float *inverse_diagonal, Network net) {
    FOR_EACH (i, net.count)
        inverse_diagonal[i] = (float)(1 / diagonal_of(net, i));
}

// Until a level is finished, a group's d in the quality of its links is the sum of its members'
// diagonals, since the errors within the group are left to the fine level's smoother.
__global__ void sum_diagonals(float *inverse_sums, const float *inverse_diagonal, Groups groups) {
    FOR_EACH (group, groups.count) {
        float sum = 0;
        for (int m = groups.starts[group]; m < groups.starts[group + 1]; m++)
            sum += 1 / inverse_diagonal[groups.members[m]];
        inverse_sums[group] = 1 / sum;
    }
}

// A level that is being made.
struct Coarsening {
    int target, max_dense; // it is finished once its count of nodes is down to either
    float threshold;
    int passes;
    const float *inverse_diagonal;
    Csr net;
};

// One pass of pairwise aggregation. Returns whether that finished the level.
template <typename Network>
bool take_pass(const SetUp &set_up, Coarsening *c, Level *fine, const Network net) {
    const Queue &queue = set_up.queue;
    Arena &scratch = set_up.scratch.next_stage();
    const Matching matching = match(queue, scratch, net, c->inverse_diagonal, c->threshold);
    if (c->passes++ == 0)
        copy(queue, fine->aggregate_of, matching.aggregate_of, fine->count);
    else
        renumber(queue, fine->aggregate_of, fine->count, matching.aggregate_of);

    // Thin or stretched material coarsens slowly. After four passes we settle for half the nodes,
    // and halve the threshold for each further pass.
    const bool is_slow = c->passes >= 4;
    const bool is_last = matching.count <= c->target || matching.count <= c->max_dense ||
                         (is_slow && matching.count <= fine->count / 2);
    c->threshold /= is_slow ? 2 : 1;

    const Groups groups = gather_groups(queue, scratch, scratch, matching.spare,
                                        matching.aggregate_of, net.count, matching.count);
    c->net = galerkin_product(queue, is_last ? set_up.kept : scratch, scratch, net, groups,
                              matching.aggregate_of);
    if (!is_last) {
        float *inverse_sums = scratch.take<float>(matching.count);
        launch(queue, matching.count, sum_diagonals, inverse_sums, c->inverse_diagonal, groups);
        c->inverse_diagonal = inverse_sums;
    }
    return is_last;
}

template <typename Network>
void set_inverse_diagonal(const Queue &queue, Arena &kept, Level *level, const Network &net) {
    level->inverse_diagonal = kept.take<float>(level->count);
    launch(queue, level->count, invert_diagonal<Network>, level->inverse_diagonal, net);
}

// Completes the fine level, and returns the next one's matrix.
template <typename Network>
Csr coarsen(const SetUp &set_up, Level *fine, const Network &net, Coarsening c) {
    set_inverse_diagonal(set_up.queue, set_up.kept, fine, net);
    fine->aggregate_of = set_up.kept.take<int>(fine->count);

    c.inverse_diagonal = fine->inverse_diagonal;
    bool is_finished = take_pass(set_up, &c, fine, net);
    while (!is_finished)
        is_finished = take_pass(set_up, &c, fine, c.net);

    Arena &scratch = set_up.scratch.next_stage();
    fine->aggregates =
        gather_groups(set_up.queue, set_up.kept, scratch, scratch.take<int>(fine->count),
                      fine->aggregate_of, fine->count, c.net.count);
    return c.net;
}

__global__ void count_up(int *numbers, int count) {
    FOR_EACH (i, count)
        numbers[i] = i;
}

} // namespace

Hierarchy build_hierarchy(const Queue &queue, Arena &kept, AlternatingArenas &scratch,
                          const Stencil &finest) {
    // Inverting n nodes takes n^3 operations, which is then about a pass over the finest level.
    const int max_dense = (int)fmin(cbrt(32.0 * finest.count), 1024);
    // In a uniform material, a link's conductance is 1 / (2 axes) of the diagonal.
    const float threshold = 0.6F / (float)(2 * finest.axes);
    const SetUp set_up = {.queue = queue, .kept = kept, .scratch = scratch};
    Hierarchy h = {.finest = finest,
                   .levels = {Level{.count = finest.count}},
                   .aggregated = truncated(finest)};
    do {
        Level *fine = &h.levels.back();
        // A plate's first levels usually take two passes. Three would leave them too coarse.
        const int coarsening_ratio = finest.axes == 2 && h.levels.size() <= 2 ? 3 : 6;
        const Coarsening plan = {.target = fine->count / coarsening_ratio,
                                 .max_dense = max_dense,
                                 .threshold = threshold};
        const Csr net = h.levels.size() == 1 ? coarsen(set_up, fine, truncated(finest), plan)
                                             : coarsen(set_up, fine, fine->net, plan);
        h.levels.push_back({.count = net.count, .net = net});
    } while (h.levels.back().count > max_dense);
    h.inverse = invert(queue, kept, scratch.next_stage(), h.levels.back().net);
    return h;
}

void fill_hierarchy(const Queue &queue, Arena &kept, AlternatingArenas &scratch,
                    const Stencil &finest, Hierarchy *h) {
    const auto merge = [&](Level *fine, const auto &net) {
        set_inverse_diagonal(queue, kept, fine, net);
        return galerkin_product(queue, kept, scratch.next_stage(), net, fine->aggregates,
                                fine->aggregate_of);
    };
    h->finest = finest;
    h->levels[1].net = merge(&h->levels[0], truncated(finest));
    for (size_t level = 1; level + 1 < h->levels.size(); level++)
        h->levels[level + 1].net = merge(&h->levels[level], h->levels[level].net);
    h->inverse = invert(queue, kept, scratch.next_stage(), h->levels.back().net);
}

void number_aggregates(const Queue &queue, const Hierarchy &h, int level, int *numbers) {
    const int count = h.finest.count;
    launch(queue, count, count_up, numbers, count);
    for (int above = 0; above < level; above++)
        renumber(queue, numbers, count, h.levels[above].aggregate_of);
}

} // namespace relax
