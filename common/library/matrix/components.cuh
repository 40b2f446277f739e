// The connected components of a network, by union-find.
#pragma once

#include "common/library/device/queue.cuh"

namespace relax {

// Each node points to a lower one of its piece, and the lowest, the root, to itself. Other threads
// change the pointers as we follow them, but only ever to lower nodes of the same piece.
inline __device__ int root_of(int *lower, int node) {
    const volatile int *watched = lower;
    for (int next = watched[node]; next != node; next = watched[node]) {
        const int further = watched[next];
        if (further != next)
            atomicMin(&lower[node], further); // path halving, which shortens later searches
        node = further;
    }
    return node;
}

// Hangs the higher root from the lower. If it has just stopped being a root, we look again.
inline __device__ void unite(int *lower, int a, int b) {
    while (true) {
        a = root_of(lower, a);
        b = root_of(lower, b);
        if (a == b || atomicCAS(&lower[max(a, b)], max(a, b), min(a, b)) == max(a, b))
            return;
    }
}

template <typename Network>
__global__ void point_to_lowest(int *lower, Network net) {
    FOR_EACH (i, net.count) {
        int lowest = i;
        net.for_each_link(
            i, [&](int j, double conductance) { lowest = min(lowest, conductance > 0 ? j : i); });
        lower[i] = lowest;
    }
}

template <typename Network>
__global__ void point_to_roots(int *lower, Network net) {
    FOR_EACH (i, net.count)
        atomicMin(&lower[i], root_of(lower, i));
}

// By now most neighbours point to the same node, and need no search.
template <typename Network>
__global__ void unite_neighbours(int *lower, Network net) {
    const volatile int *watched = lower;
    FOR_EACH (i, net.count)
        net.for_each_link(i, [&](int j, double conductance) {
            if (j < i && conductance > 0 && watched[i] != watched[j])
                unite(lower, i, j);
        });
}

// Queues, for each node, the lowest node of its component.
template <typename Network>
void find_roots(const Queue &queue, int *roots, const Network &net) {
    launch(queue, net.count, point_to_lowest<Network>, roots, net);
    launch(queue, net.count, point_to_roots<Network>, roots, net);
    launch(queue, net.count, unite_neighbours<Network>, roots, net);
    launch(queue, net.count, point_to_roots<Network>, roots, net);
}

} // namespace relax
