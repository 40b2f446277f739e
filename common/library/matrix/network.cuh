// The two ways that a matrix is stored. We think of it as a network, with a node for each row:
//
//     (A x)_i = a_i x_i + sum over j of c_ij (x_i - x_j).
//
// A node has links to its neighbours, each with a conductance c_ij = -A_ij. Its anchor a_i is its
// conductance to values that are known, which is also the sum of row i.
#pragma once

#include "common/library/device/queue.cuh"

namespace relax {

struct __align__(8) Link {
    int to;
    float conductance;
};

// The coarse levels, in compressed sparse rows. Node i has the links from starts[i] up to
// starts[i + 1]. These levels only precondition, so a float is precise enough.
struct Csr {
    int count;
    int *starts;
    Link *links;
    double *anchors;

    __device__ double anchor(int i) const {
        return anchors[i];
    }

    // Calls visit(neighbour, conductance) for each link of node i.
    template <typename Visit>
    __device__ __forceinline__ void for_each_link(int i, Visit visit) const {
        const int end = starts[i + 1];
#pragma unroll 4
        for (int at = starts[i]; at < end; at++) {
            const Link link = links[at];
            visit(link.to, link.conductance);
        }
    }
};

// Doubles, with their two words in two arrays. The upper word alone is right to six digits.
struct SplitDoubles {
    int *upper, *lower;

    template <bool IS_EXACT>
    __device__ double get(int i) const {
        return __hiloint2double(upper[i], IS_EXACT ? lower[i] : 0);
    }
    __device__ void set(int i, double value) const {
        upper[i] = __double2hiint(value);
        lower[i] = __double2loint(value);
    }
};

// The links of the finest level along one axis. Each face is stored once, by the node on its low
// side, and is zero where there is no link. If every link spans the same number of nodes, that is
// the stride. Otherwise the neighbours are listed, and a node that lacks one lists itself.
struct Direction {
    SplitDoubles faces;
    int stride, *lows, *highs;

    // The node on the other side of node i's own face, which must not be zero.
    __device__ int beyond_face(int i) const {
        return highs ? highs[i] : i + stride;
    }
};

// The finest level. Some of the links that it visits have no conductance, and join nothing.
template <bool IS_EXACT>
struct StencilOf {
    int count, axes;
    Direction along[3];
    SplitDoubles anchors;

    __device__ double anchor(int i) const {
        return anchors.get<IS_EXACT>(i);
    }

    template <typename Visit>
    __device__ __forceinline__ void for_each_link(int i, Visit visit) const {
        const auto visit_both = [&](const Direction &axis) {
            const int low = axis.lows ? axis.lows[i] : i >= axis.stride ? i - axis.stride : i;
            const int high = axis.highs ? axis.highs[i] : min(i + axis.stride, count - 1);
            const double low_face = axis.faces.get<IS_EXACT>(low);
            visit(low, low != i ? low_face : 0);
            visit(high, axis.faces.get<IS_EXACT>(i));
        };
        if (axes == 2) { // each branch is straight code, so that its loads can all start together
            visit_both(along[0]);
            visit_both(along[1]);
        } else {
            visit_both(along[0]);
            visit_both(along[1]);
            visit_both(along[2]);
        }
    }
};

using Stencil = StencilOf<true>;
using TruncatedStencil = StencilOf<false>;

// The same matrix with only the upper word of each entry, for a preconditioner at half the traffic.
inline TruncatedStencil truncated(const Stencil &net) {
    return {.count = net.count,
            .axes = net.axes,
            .along = {net.along[0], net.along[1], net.along[2]},
            .anchors = net.anchors};
}

template <typename Network>
__device__ double diagonal_of(const Network &net, int i) {
    double sum = net.anchor(i);
    net.for_each_link(i, [&](int, double conductance) { sum += conductance; });
    return sum;
}

} // namespace relax
