// The Galerkin product, with a thread for each row of the coarse matrix.
#include "common/library/multigrid/galerkin.cuh"

#include "common/library/multigrid/matching.cuh"

namespace relax {
namespace {

// Calls emit(neighbour, conductance) for each link of a group, and returns its anchor. A thread
// adds them up in a short list of its own. If that fills, it is emptied, and a neighbour may then
// come twice, as two links side by side.
template <typename Network, typename Emit>
__device__ __forceinline__ double merge_links(const Network &net, Groups groups,
                                              const int *aggregate_of, int group, Emit emit) {
    enum { CAPACITY = 48 };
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
            if (other == NONE || other == group || conductance == 0)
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
    FOR_EACH (group, groups.count) {
        int count = 0;
        merge_links(net, groups, aggregate_of, group, [&](int, double) { count++; });
        counts[group] = count;
    }
}

template <typename Network>
__global__ void write_links(Csr merged, Network net, Groups groups, const int *aggregate_of) {
    FOR_EACH (group, groups.count) {
        Link *next = &merged.links[merged.starts[group]];
        merged.anchors[group] =
            merge_links(net, groups, aggregate_of, group, [&](int to, double sum) {
                *next++ = {.to = to, .conductance = (float)sum};
            });
    }
}

} // namespace

// Count, scan, and write: the way to make any list whose items differ in length.
template <typename Network>
Csr galerkin_product(const Queue &queue, Arena &home, Arena &scratch, const Network &net,
                     Groups groups, const int *aggregate_of) {
    const int count = groups.count;
    int *starts = home.take<int>(count + 1);
    launch(queue, count, count_links<Network>, starts, net, groups, aggregate_of);
    exclusive_scan(queue, scratch, starts, count);
    const Csr merged = {.count = count,
                        .starts = starts,
                        .links = home.take<Link>(read(queue, &starts[count])),
                        .anchors = home.take<double>(count)};
    launch(queue, count, write_links<Network>, merged, net, groups, aggregate_of);
    return merged;
}

template Csr galerkin_product(const Queue &, Arena &, Arena &, const TruncatedStencil &, Groups,
                              const int *);
template Csr galerkin_product(const Queue &, Arena &, Arena &, const Csr &, Groups, const int *);

} // namespace relax
