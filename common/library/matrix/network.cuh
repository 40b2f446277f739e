// The two ways that a matrix is stored. We think of it as a network, with a node for each row:
//
//     (A x)_i = a_i x_i + sum over j of c_ij (x_i - x_j).
//
// A node has links to its neighbours, each with a conductance c_ij = -A_ij. Its anchor a_i is its
// conductance to values that are known, which is also the sum of row i.
#pragma once

#include "common/library/device/queue.cuh"
#include "common/library/matrix/bfloat16.cuh"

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
    float *anchors;

    __device__ float anchor(int i) const {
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

// The links of the finest level along one axis. Each face is stored once, by the node on its low
// side, and is zero where there is no link. If every link spans the same number of nodes, that is
// the stride. Otherwise the neighbours are listed, and a node that lacks one lists itself.
template <typename Entry>
struct DirectionOf {
    Entry *faces;
    int stride, *lows, *highs;

    // The node on the other side of node i's own face, which must not be zero.
    __device__ int beyond_face(int i) const {
        return highs ? highs[i] : i + stride;
    }
};

template <int AXES>
struct Neighbours {
    int low[AXES], high[AXES];
};

// The finest level. Some of the links that it visits have no conductance, and join nothing.
template <typename Entry>
struct StencilOf {
    int count, axes;
    DirectionOf<Entry> along[3];
    Entry *anchors;

    __device__ Entry anchor(int i) const {
        return anchors[i];
    }

    __device__ bool has_lists() const {
        return along[0].lows || along[1].lows || along[2].lows;
    }

    template <int AXES, bool MAY_BE_LISTED = true>
    __device__ __forceinline__ Neighbours<AXES> neighbours_of(int i) const {
        Neighbours<AXES> found;
#pragma unroll
        for (int axis = 0; axis < AXES; axis++) {
            const DirectionOf<Entry> &way = along[axis];
            const bool is_listed = MAY_BE_LISTED && way.lows;
            found.low[axis] = is_listed ? way.lows[i] : i >= way.stride ? i - way.stride : i;
            found.high[axis] = is_listed ? way.highs[i] : min(i + way.stride, count - 1);
        }
        return found;
    }

    template <int AXES, typename Visit>
    __device__ __forceinline__ void for_each_link(int i, const Neighbours<AXES> &neighbours,
                                                  Visit visit) const {
#pragma unroll
        for (int axis = 0; axis < AXES; axis++) {
            const int low = neighbours.low[axis];
            const Entry low_face = along[axis].faces[low];
            visit(low, low != i ? low_face : Entry{});
            visit(neighbours.high[axis], along[axis].faces[i]);
        }
    }

    template <typename Visit>
    __device__ __forceinline__ void for_each_link(int i, Visit visit) const {
        if (axes == 2)
            for_each_link(i, neighbours_of<2>(i), visit);
        else
            for_each_link(i, neighbours_of<3>(i), visit);
    }
};

using Direction = DirectionOf<double>;
using Stencil = StencilOf<double>;

// The preconditioner's copy. If each conductance is right to 0.4%, then so is the energy of every
// vector, whatever the contrast.
using RoundedStencil = StencilOf<BFloat16>;

template <typename Network>
__device__ double diagonal_of(const Network &net, int i) {
    double sum = net.anchor(i);
    net.for_each_link(i, [&](int, double conductance) { sum += conductance; });
    return sum;
}

} // namespace relax
