// Matching by handshakes: each free node makes an offer to its best free neighbour, and two offers
// that meet are a pair.
#include "common/library/multigrid/matching.cuh"

#include "common/library/device/scan.cuh"

namespace relax {
namespace {

enum { ROUNDS = 5 };

// In place of a partner, for a node whose anchor is so strong that the smoother alone corrects it.
// In a time step, that is true of whole levels.
enum { LEFT_OUT = -2 };
constexpr float STRONG_ANCHOR = 0.3F; // as a share of the diagonal

template <typename Network>
__global__ void start_matching(int *partners, Network net, const BFloat16 *inverse_diagonal) {
    FOR_EACH (i, net.count)
        partners[i] = net.anchor(i) * inverse_diagonal[i] >= STRONG_ANCHOR ? (int)LEFT_OUT : NONE;
}

// The same from both ends of a link, and otherwise as good as random.
__device__ unsigned hash_of_pair(unsigned a, unsigned b) {
    unsigned hash = min(a, b) * 0x9e3779b1U + max(a, b) * 0x85ebca6bU;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    return hash ^ hash >> 13;
}

// Only the first few bits of a link's quality count, and the hash settles the rest. Otherwise, on a
// gentle slope, every node would offer uphill and none would be accepted.
__device__ unsigned rank_of_link(float quality, int i, int j) {
    constexpr unsigned KEPT_BITS = 0xfff00000U;
    return (__float_as_uint(quality) & KEPT_BITS) | (hash_of_pair(i, j) & ~KEPT_BITS);
}

template <typename Network>
__global__ void make_offers(int *offers, const int *partners, Network net,
                            const BFloat16 *inverse_diagonal, float threshold) {
    FOR_EACH (i, net.count) {
        if (partners[i] != NONE)
            continue;
        int best = NONE;
        unsigned best_rank = 0;
        net.for_each_link(i, [&](int j, double conductance) {
            const float quality = (float)conductance * (inverse_diagonal[i] + inverse_diagonal[j]);
            const unsigned rank = rank_of_link(quality, i, j);
            if ((partners[j] == NONE) & (quality >= threshold) & (rank > best_rank)) {
                best = j;
                best_rank = rank;
            }
        });
        offers[i] = best;
    }
}

__global__ void accept_offers(int *partners, const int *offers, int count) {
    FOR_EACH (i, count)
        if (partners[i] == NONE && offers[i] != NONE && offers[offers[i]] == i)
            partners[i] = offers[i];
}

// The lower node of a pair is its leader. A node i that is left over looks at its anchor and at its
// links to pairs, and takes the strongest that is at least threshold * d_i. If that is a link, it
// joins the pair. If it is the anchor, the smoother alone can correct the node, which then joins no
// aggregate. If none is so strong, it is an aggregate by itself.
template <typename Network>
__global__ void choose_leaders(int *leaders, int *is_leader, const int *partners, Network net,
                               const BFloat16 *inverse_diagonal, float threshold) {
    FOR_EACH (i, net.count) {
        int leader = partners[i] == LEFT_OUT ? NONE : min(i, partners[i]);
        if (partners[i] == NONE) {
            double strongest = threshold / inverse_diagonal[i];
            leader = net.anchor(i) >= strongest ? NONE : i;
            strongest = fmax(strongest, (double)net.anchor(i));
            net.for_each_link(i, [&](int j, double conductance) {
                if (partners[j] >= 0 && conductance >= strongest) {
                    strongest = conductance;
                    leader = min(j, partners[j]);
                }
            });
        }
        leaders[i] = leader;
        is_leader[i] = leader == i;
    }
}

__global__ void look_up(int *numbers, int count, const int *table) {
    FOR_EACH (i, count)
        if (numbers[i] != NONE)
            numbers[i] = table[numbers[i]];
}

} // namespace

void renumber(const Queue &queue, int *numbers, int count, const int *table) {
    launch(queue, count, look_up, numbers, count, table);
}

Matching number_by_leaders(const Queue &queue, Arena &scratch, int *leaders, int *is_leader,
                           int count) {
    int *numbers = is_leader;
    exclusive_scan(queue, scratch, numbers, count);
    renumber(queue, leaders, count, numbers);
    return {.count = read(queue, &numbers[count]), .aggregate_of = leaders, .spare = numbers};
}

template <typename Network>
Matching match(const Queue &queue, Arena &scratch, const Network &net,
               const BFloat16 *inverse_diagonal, float threshold) {
    const int count = net.count;
    int *partners = scratch.take<int>(count), *offers = scratch.take<int>(count),
        *is_leader = scratch.take<int>(count + 1);
    launch(queue, count, start_matching<Network>, partners, net, inverse_diagonal);
    for (int round = 0; round < ROUNDS; round++) {
        launch(queue, count, make_offers<Network>, offers, partners, net, inverse_diagonal,
               threshold);
        launch(queue, count, accept_offers, partners, offers, count);
    }
    int *leaders = offers; // which are no longer needed
    launch(queue, count, choose_leaders<Network>, leaders, is_leader, partners, net,
           inverse_diagonal, threshold);
    return number_by_leaders(queue, scratch, leaders, is_leader, count);
}

template Matching match(const Queue &, Arena &, const RoundedStencil &, const BFloat16 *, float);
template Matching match(const Queue &, Arena &, const Csr &, const BFloat16 *, float);

} // namespace relax
