// If every conductance has been multiplied by something from a up to b, then so has the energy of
// any error, and no aggregate is worse than it was by more than b / a. A stronger anchor only
// helps. We go by that bound, and not by counting iterations, because the stopping rules trust the
// cycle.
#include "common/library/multigrid/reuse.cuh"

namespace relax {
namespace {

constexpr double MAX_SPREAD = 4; // b / a

enum { LARGEST_RATIO, MINUS_LEAST_RATIO };

__global__ void compare_matrices(Segments nodes, Stencil now, RoundedStencil before) {
    double found[2] = {0, -INFINITY};
    FOR_EACH_IN_SEGMENT (i, nodes) {
#pragma unroll
        for (int axis = 0; axis < 3; axis++) {
            if (axis >= now.axes)
                break;
            const double face = now.along[axis].faces[i];
            const double earlier = before.along[axis].faces[i];
            if (face > 0 || earlier > 0) {
                found[LARGEST_RATIO] = fmax(found[LARGEST_RATIO], face / earlier);
                found[MINUS_LEAST_RATIO] = fmax(found[MINUS_LEAST_RATIO], -face / earlier);
            }
        }
        if (before.anchor(i) > 0)
            found[MINUS_LEAST_RATIO] =
                fmax(found[MINUS_LEAST_RATIO], -now.anchor(i) / before.anchor(i));
    }
    reduce_segment<0>(nodes, found);
}

template <typename T>
T *copy_of(const Queue &queue, Arena &kept, const T *numbers, int count) {
    T *own = kept.take<T>(count);
    if (count > 0)
        copy(queue, own, numbers, count);
    return own;
}

} // namespace

bool aggregates_serve(const Queue &queue, const Hierarchy &h, const Stencil &net, Segments nodes) {
    const std::vector<Totals> ratios =
        segment_totals(queue, nodes, compare_matrices, net, h.aggregated);
    return std::all_of(ratios.begin(), ratios.end(), [](const Totals &found) {
        const double largest = found.of[LARGEST_RATIO], least = -found.of[MINUS_LEAST_RATIO];
        return largest < INFINITY && largest <= MAX_SPREAD * least;
    });
}

Hierarchy copy_aggregates(const Queue &queue, Arena &kept, const Hierarchy &h) {
    const int count = h.aggregated.count;
    Hierarchy own = {.aggregated = {.count = count, .axes = h.aggregated.axes}};
    kept.reserve(((h.aggregated.axes + 1) * sizeof(BFloat16) + 2 * sizeof(int)) * count);
    own.aggregated.anchors = copy_of(queue, kept, h.aggregated.anchors, count);
    for (int axis = 0; axis < h.aggregated.axes; axis++)
        own.aggregated.along[axis].faces =
            copy_of(queue, kept, h.aggregated.along[axis].faces, count);

    for (size_t number = 0; number + 1 < h.levels.size(); number++) {
        const Level &level = h.levels[number];
        const Groups groups = level.aggregates;
        own.levels.push_back(
            {.count = level.count,
             .aggregate_of = copy_of(queue, kept, level.aggregate_of, level.count),
             .aggregates = {.count = groups.count,
                            .starts = copy_of(queue, kept, groups.starts, groups.count + 1),
                            .members = copy_of(queue, kept, groups.members, level.count)}});
    }
    own.levels.push_back({.count = h.levels.back().count});
    return own;
}

} // namespace relax
