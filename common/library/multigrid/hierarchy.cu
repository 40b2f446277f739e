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

__global__ void round_entries(RoundedStencil rounded, Stencil net) {
    FOR_EACH (i, net.count) {
        rounded.anchors[i] = to_bfloat16(net.anchors[i]);
#pragma unroll
        for (int axis = 0; axis < 3; axis++)
            if (axis < net.axes)
                rounded.along[axis].faces[i] = to_bfloat16(net.along[axis].faces[i]);
    }
}

template <typename Network>
__global__ void invert_diagonal(BFloat16 *inverse_diagonal, Network net) {
    FOR_EACH (i, net.count)
        inverse_diagonal[i] = to_bfloat16(1 / diagonal_of(net, i));
}

template <typename Network>
BFloat16 *inverse_diagonal_of(const Queue &queue, Arena &kept, const Network &net) {
    BFloat16 *inverse_diagonal = kept.take<BFloat16>(net.count);
    launch(queue, net.count, invert_diagonal<Network>, inverse_diagonal, net);
    return inverse_diagonal;
}

// Until a level is finished, a group's d in the quality of its links is the sum of its members'
// diagonals, since the errors within the group are left to the fine level's smoother.
__global__ void sum_diagonals(BFloat16 *inverse_sums, const BFloat16 *inverse_diagonal,
                              Groups groups) {
    FOR_EACH (group, groups.count) {
        float sum = 0;
        for (int m = groups.starts[group]; m < groups.starts[group + 1]; m++)
            sum += 1 / inverse_diagonal[groups.members[m]];
        inverse_sums[group] = to_bfloat16(1 / sum);
    }
}

// A level that is being made from the one above it, by passes that each merge some nodes.
struct Coarsening {
    const SetUp &set_up;
    Level &fine;
    // It is finished when it has both. The count alone would stop too soon where nodes are left
    // out.
    int target, fewest_passes;
    int max_dense;
    float threshold;
    const BFloat16 *inverse_diagonal;
    int passes = 0;
    bool is_finished = false;
    Csr net = {};

    void merge_boxes(const RoundedStencil &from, const Lattice &lattice) {
        // A box takes its links as they come, and not the best first, so it must ask for more.
        constexpr float CAUTION = 1.8F;
        Arena &scratch = set_up.scratch.next_stage();
        merge(scratch, from,
              merge_in_boxes(set_up.queue, scratch, fine.aggregate_of, from, lattice,
                             inverse_diagonal, CAUTION * threshold));
    }

    template <typename Network>
    void merge_pairs(const Network from) {
        Arena &scratch = set_up.scratch.next_stage();
        const Matching matching = match(set_up.queue, scratch, from, inverse_diagonal, threshold);
        if (passes == 0)
            copy(set_up.queue, fine.aggregate_of, matching.aggregate_of, fine.count);
        else
            renumber(set_up.queue, fine.aggregate_of, fine.count, matching.aggregate_of);
        merge(scratch, from, matching);
    }

    // Thin or stretched material coarsens slowly. After four passes we settle for half the nodes,
    // and halve the threshold for each further pass. But a level that is nearly small enough to be
    // the last goes on, since one more would double the visits to the smallest levels.
    void count_pass(int nodes) {
        const bool is_slow = ++passes >= 4;
        const bool is_enough =
            (nodes <= target && passes >= fewest_passes) || (is_slow && nodes <= fine.count / 2);
        is_finished = nodes <= max_dense || (is_enough && nodes > 2 * max_dense);
        threshold /= is_slow ? 2 : 1;
    }

    template <typename Network>
    void merge(Arena &scratch, const Network &from, const Matching &matching) {
        const Queue &queue = set_up.queue;
        count_pass(matching.count);
        Arena &home = is_finished ? set_up.kept : scratch;
        const Groups groups =
            gather_groups(queue, passes == 1 ? home : scratch, scratch, matching.spare,
                          matching.aggregate_of, from.count, matching.count);
        net = galerkin_product(queue, home, scratch, from, groups, matching.aggregate_of);
        fine.aggregates = groups;
        if (!is_finished) {
            BFloat16 *inverse_sums = scratch.take<BFloat16>(matching.count);
            launch(queue, matching.count, sum_diagonals, inverse_sums, inverse_diagonal, groups);
            inverse_diagonal = inverse_sums;
        }
    }

    // After the first pass.
    Csr finish() {
        while (!is_finished)
            merge_pairs(net);
        if (passes > 1) { // so the last pass's groups were not of the fine level's nodes
            Arena &scratch = set_up.scratch.next_stage();
            fine.aggregates =
                gather_groups(set_up.queue, set_up.kept, scratch, scratch.take<int>(fine.count),
                              fine.aggregate_of, fine.count, net.count);
        }
        return net;
    }
};

Level level_of(const Queue &queue, Arena &kept, const Csr &net) {
    return {
        .count = net.count, .net = net, .inverse_diagonal = inverse_diagonal_of(queue, kept, net)};
}

__global__ void count_up(int *numbers, int count) {
    FOR_EACH (i, count)
        numbers[i] = i;
}

} // namespace

RoundedStencil rounded_copy(const Queue &queue, Arena &kept, const Stencil &net) {
    kept.reserve((net.axes + 1) * sizeof(BFloat16) * net.count);
    RoundedStencil rounded = {
        .count = net.count, .axes = net.axes, .anchors = kept.take<BFloat16>(net.count)};
    for (int axis = 0; axis < net.axes; axis++)
        rounded.along[axis] = {.faces = kept.take<BFloat16>(net.count),
                               .stride = net.along[axis].stride,
                               .lows = net.along[axis].lows,
                               .highs = net.along[axis].highs};
    launch(queue, net.count, round_entries, rounded, net);
    return rounded;
}

Hierarchy build_hierarchy(const Queue &queue, Arena &kept, AlternatingArenas &scratch,
                          const RoundedStencil &finest, const Lattice &lattice) {
    // Inverting n nodes takes n^3 operations, which is then about a pass over the finest level.
    const int max_dense = (int)fmin(cbrt(32.0 * finest.count), 1024);
    // In a uniform material, a link's conductance is 1 / (2 axes) of the diagonal.
    const float threshold = 0.8F / (float)(2 * finest.axes);
    const SetUp set_up = {.queue = queue, .kept = kept, .scratch = scratch};
    Hierarchy h = {.finest = finest, .aggregated = finest};
    h.levels = {Level{.count = finest.count,
                      .inverse_diagonal = inverse_diagonal_of(queue, kept, h.finest)}};
    do {
        Level &fine = h.levels.back();
        const bool is_finest = h.levels.size() == 1, has_boxes = is_finest && lattice.grids > 0;
        fine.aggregate_of = kept.take<int>(fine.count);
        // Three passes would leave the first level of a plate too coarse.
        const bool takes_two = is_finest && finest.axes == 2;
        const int ratio = takes_two ? 3 : 6, passes = takes_two ? 2 : 3;
        Coarsening coarsening = {.set_up = set_up,
                                 .fine = fine,
                                 .target = fine.count / (has_boxes ? 4 : ratio),
                                 .fewest_passes = has_boxes ? 1 : passes,
                                 .max_dense = max_dense,
                                 .threshold = threshold,
                                 .inverse_diagonal = fine.inverse_diagonal};
        if (!is_finest)
            coarsening.merge_pairs(fine.net);
        else if (has_boxes)
            coarsening.merge_boxes(h.finest, lattice);
        else
            coarsening.merge_pairs(h.finest);
        h.levels.push_back(level_of(queue, kept, coarsening.finish()));
    } while (h.levels.back().count > max_dense);
    h.inverse = invert(queue, kept, scratch.next_stage(), h.levels.back().net);
    return h;
}

void fill_hierarchy(const Queue &queue, Arena &kept, AlternatingArenas &scratch,
                    const RoundedStencil &finest, Hierarchy *h) {
    const auto merge = [&](size_t number, const auto &net) {
        const Level &fine = h->levels[number];
        Level &coarse = h->levels[number + 1];
        coarse.net = galerkin_product(queue, kept, scratch.next_stage(), net, fine.aggregates,
                                      fine.aggregate_of);
        coarse.inverse_diagonal = inverse_diagonal_of(queue, kept, coarse.net);
    };
    h->finest = finest;
    h->levels[0].inverse_diagonal = inverse_diagonal_of(queue, kept, h->finest);
    merge(0, h->finest);
    for (size_t number = 1; number + 1 < h->levels.size(); number++)
        merge(number, h->levels[number].net);
    h->inverse = invert(queue, kept, scratch.next_stage(), h->levels.back().net);
}

void number_aggregates(const Queue &queue, const Hierarchy &h, int level, int *numbers) {
    const int count = h.finest.count;
    launch(queue, count, count_up, numbers, count);
    for (int above = 0; above < level; above++)
        renumber(queue, numbers, count, h.levels[above].aggregate_of);
}

} // namespace relax
