// The matrix times a vector. Row i of that is what flows out of node i. Taking each difference
// first keeps it exact where the vector is nearly constant, however large the conductance.
//
// A Krylov method needs two functions of a matrix, for_each_product() and threads_for(), so any
// type that has them can be solved. They are templates so that a kernel can use each row of the
// product as it is made, with no further pass over memory.
#pragma once

#include "common/library/matrix/network.cuh"
#ifndef __CUDACC__
#include "common/library/matrix/strips.cuh"
#endif

namespace relax {

// A vector is anything that gives a value for a node, and the product is worked out in the type of
// that value. This is the ordinary kind.
template <typename Real, typename Entry = Real>
struct Stored {
    const Entry *values;
    __device__ Real operator()(int i) const {
        return values[i];
    }
};

#ifdef __CUDACC__
template <int AXES, bool MAY_BE_LISTED, typename Entry, typename Vector, typename Use>
__device__ __forceinline__ void for_each_product_in(const StencilOf<Entry> &net, Vector x,
                                                    Use use) {
    using Real = decltype(x(0));
    FOR_EACH (i, net.count) {
        const Neighbours<AXES> neighbours = net.template neighbours_of<AXES, MAY_BE_LISTED>(i);
        const Real own = x(i);
        Real outflow = net.anchor(i) * own;
        net.for_each_link(i, neighbours,
                          [&](int j, Real conductance) { outflow += conductance * (own - x(j)); });
        use(i, own, outflow);
    }
}

// Calls use(i, x_i, (A x)_i) once for each node, with a thread for each. The branches are outside
// the loop so that its body is short, straight code, whose loads can all start together.
template <typename Entry, typename Vector, typename Use>
__device__ __forceinline__ void for_each_product(const StencilOf<Entry> &net, Vector x, Use use) {
    if (net.axes == 2)
        for_each_product_in<2, true>(net, x, use);
    else if (net.has_lists())
        for_each_product_in<3, true>(net, x, use);
    else
        for_each_product_in<3, false>(net, x, use);
}
#endif

// Vector CSR: each row is divided among a few neighbouring lanes. Those read neighbouring
// links, where threads with a row each would all read from different sectors.
template <int LANES>
struct VectorCsr : Csr {};
template <int LANES, typename Vector, typename Use>
__device__ __forceinline__ void for_each_product(const VectorCsr<LANES> &net, Vector x, Use use) {
    using Real = decltype(x(0));
    const int lane = threadIdx.x % LANES;
    const unsigned team = ((1U << LANES) - 1) << (threadIdx.x % WARP - lane);
    FOR_EACH (thread, net.count * LANES) {
        const int i = thread / LANES, end = net.starts[i + 1];
        const Real own = x(i), anchor = net.anchor(i);
        Real outflow = 0;
#pragma unroll 2
        for (int at = net.starts[i] + lane; at < end; at += LANES) {
            const Link link = net.links[at];
            outflow += link.conductance * (own - x(link.to));
        }
        for (int distance = LANES / 2; distance > 0; distance /= 2)
            outflow += __shfl_down_sync(team, outflow, distance, LANES);
        if (lane == 0)
            use(i, own, outflow + anchor * own);
    }
}

template <typename Entry>
int threads_for(const StencilOf<Entry> &net) {
    return net.count;
}

template <int LANES>
int threads_for(const VectorCsr<LANES> &net) {
    return net.count * LANES;
}

template <typename Matrix>
__global__ void find_residual(double *r, const double *b, const double *x, Matrix matrix) {
    for_each_product(matrix, Stored<double>{x},
                     [&](int i, double, double Ax) { r[i] = b[i] - Ax; });
}

} // namespace relax
