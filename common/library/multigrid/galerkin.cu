// The Galerkin product, with a thread for each part of each row of the coarse matrix.
#include "common/library/multigrid/galerkin.cuh"

#include <type_traits>

#include "common/library/multigrid/matching.cuh"

namespace relax {
namespace {

// A row's links are cut into parts, by the remainders of their neighbours' numbers. Each part then
// has a short list, which stays in the L1 cache. A stencil's rows are short already.
template <typename Network>
constexpr int PARTS = !std::is_same_v<Network, Csr> ? 1
                      : IS_GPU                      ? 4
                      : WARP > 1                    ? 2
                                                    : 1;

// Calls emit(neighbour, conductance) for each link of one part, and returns the row's anchor. A
// thread adds them up in a list of its own. If that fills, it is emptied, and a neighbour may then
// come twice, as two links side by side.
template <typename Network, typename Emit>
__device__ __forceinline__ double merge_links(const Network &net, Groups groups,
                                              const int *aggregate_of, int part, Emit emit) {
    enum { CAPACITY = 48 };
    const int group = part / PARTS<Network>;
    int neighbours[CAPACITY], listed = 0;
    double sums[CAPACITY], anchor = 0;
    const auto flush = [&] {
        for (int n = 0; n < listed; n++)
            emit(neighbours[n], sums[n]);
        listed = 0;
    };
    for (int m = groups.starts[group]; m < groups.starts[group + 1]; m++) {
        anchor += net.anchor(groups.members[m]);
        net.for_each_link(groups.members[m], [&](int j, double conductance) {
            const int other = aggregate_of[j];
            if (other == NONE) // its correction is zero, which is a known value
                anchor += conductance;
            if (other == NONE || other == group || conductance == 0 ||
                other % PARTS<Network> != part % PARTS<Network>)
                return;
            int n = 0;
            while (n < listed && neighbours[n] != other)
                n++;
            if (n < listed) {
                sums[n] += conductance;
                return;
            }
            if (listed == CAPACITY)
                flush();
            neighbours[listed] = other;
            sums[listed++] = conductance;
        });
    }
    flush();
    return anchor;
}

template <typename Network>
__global__ void count_links(int *counts, Network net, Groups groups, const int *aggregate_of) {
    FOR_EACH (part, groups.count * PARTS<Network>) {
        int count = 0;
        merge_links(net, groups, aggregate_of, part, [&](int, double) { count++; });
        counts[part] = count;
    }
}

template <typename Network>
__global__ void write_links(Csr merged, const int *starts, Network net, Groups groups,
                            const int *aggregate_of) {
    FOR_EACH (part, groups.count * PARTS<Network>) {
        Link *next = &merged.links[starts[part]];
        const double anchor = merge_links(net, groups, aggregate_of, part, [&](int to, double sum) {
            *next++ = {.to = to, .conductance = (float)sum};
        });
        if (part % PARTS<Network> == 0)
            merged.anchors[part / PARTS<Network>] = (float)anchor;
    }
}

} // namespace

// Count, scan, and write: the way to make any list whose items differ in length.
template <typename Network>
Csr galerkin_product(const Queue &queue, Arena &home, Arena &scratch, const Network &net,
                     Groups groups, const int *aggregate_of) {
    const int count = groups.count, parts = count * PARTS<Network>;
    int *starts = scratch.take<int>(parts + 1);
    launch(queue, parts, count_links<Network>, starts, net, groups, aggregate_of);
    exclusive_scan(queue, scratch, starts, parts);
    const Csr merged = {.count = count,
                        .starts = every_nth(queue, home, starts, count + 1, PARTS<Network>),
                        .links = home.take<Link>(read(queue, &starts[parts])),
                        .anchors = home.take<float>(count)};
    launch(queue, parts, write_links<Network>, merged, starts, net, groups, aggregate_of);
    return merged;
}

template Csr galerkin_product(const Queue &, Arena &, Arena &, const RoundedStencil &, Groups,
                              const int *);
template Csr galerkin_product(const Queue &, Arena &, Arena &, const Csr &, Groups, const int *);

} // namespace relax
