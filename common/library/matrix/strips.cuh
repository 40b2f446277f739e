// The stencil's product when the kernels are built as loops. It adds the same terms in the same
// order as the one in product.cuh, but with the loops interchanged: for a strip of nodes that fits
// in the L1 cache, it takes one axis at a time. Each inner loop then has no branch and reads only a
// few arrays, so that the compiler can vectorise it.
#pragma once

#include "common/library/matrix/network.cuh"

namespace relax {

template <typename Real>
struct Strip {
    static constexpr int MAX_NODES = 256 / sizeof(Real); // so all the arrays are fetched together
    int first, nodes;
    Real own[MAX_NODES], outflow[MAX_NODES];
};

// A node that lacks a low neighbour is its own, so the difference is zero whatever the face.
template <typename Real, typename Entry, typename Vector, typename Low, typename High>
void add_outflows(Strip<Real> &strip, const Entry *faces, Vector x, Low low_of, High high_of) {
    for (int n = 0; n < strip.nodes; n++) {
        const int i = strip.first + n, low = low_of(i), high = high_of(i);
        strip.outflow[n] += faces[low] * (strip.own[n] - x(low));
        strip.outflow[n] += faces[i] * (strip.own[n] - x(high));
    }
}

template <typename Real, typename Entry, typename Vector>
void add_axis(Strip<Real> &strip, DirectionOf<Entry> axis, int count, Vector x) {
    const int stride = axis.stride;
    if (axis.lows)
        add_outflows(
            strip, axis.faces, x, [&](int i) { return axis.lows[i]; },
            [&](int i) { return axis.highs[i]; });
    else if (strip.first >= stride && strip.first + strip.nodes + stride <= count)
        add_outflows(
            strip, axis.faces, x, [&](int i) { return i - stride; },
            [&](int i) { return i + stride; });
    else
        add_outflows(
            strip, axis.faces, x, [&](int i) { return i >= stride ? i - stride : i; },
            [&](int i) { return min(i + stride, count - 1); });
}

template <typename Entry, typename Vector, typename Use>
void for_each_product(const StencilOf<Entry> &net, Vector x, Use use) {
    const int end = (int)first_item_of(blockIdx.x + 1, net.count);
    Strip<decltype(x(0))> strip;
    for (strip.first = (int)first_item_of(blockIdx.x, net.count); strip.first < end;
         strip.first += strip.nodes) {
        strip.nodes = min(strip.MAX_NODES, end - strip.first);
        for (int n = 0; n < strip.nodes; n++) {
            strip.own[n] = x(strip.first + n);
            strip.outflow[n] = net.anchor(strip.first + n) * strip.own[n];
        }
        for (int axis = 0; axis < net.axes; axis++)
            add_axis(strip, net.along[axis], net.count, x);
        for (int n = 0; n < strip.nodes; n++)
            use(strip.first + n, strip.own[n], strip.outflow[n]);
    }
}

} // namespace relax
