// The inverse of the coarsest network's matrix, by Gauss-Jordan elimination.
//
// The table starts as the conductances between the nodes, with their anchors as a last column.
// Taking a node out links its neighbours to each other. A pivot is then the sum of the links that
// the node still has, so nothing is ever subtracted, and no contrast can cost any digits. The rows
// and columns of the nodes that have gone become those of the inverse.
#include "common/library/multigrid/dense.cuh"

#include <algorithm>

#include "common/library/device/reduce.cuh"

namespace relax {
namespace {

__global__ void csr_to_dense(Dense dense, Csr net) {
    FOR_EACH (i, net.count) {
        net.for_each_link(i, [&](int j, double conductance) { dense.at(i, j) += conductance; });
        dense.at(i, net.count) = net.anchors[i];
    }
}

// The nodes go in panels of a few, so that the table is read and written once for each panel.
struct Panel {
    static constexpr int MAX_ROWS = 8;
    int first, length;
    double *rows; // as each was when its node went, with 1 over the pivot on the diagonal

    __device__ double *row(int k) const {
        return &rows[(k - first) * length];
    }

    // An entry of the table, once the panel's nodes before `end` have gone. The table is symmetric,
    // so a row serves as the column too.
    __device__ double after(int end, int i, int j, double entry) const {
#pragma unroll
        for (int k = first; k < first + MAX_ROWS; k++)
            if (k < end) {
                const double *of_k = row(k);
                const double through_k = (i == k ? 1 : of_k[i]) * of_k[k] * (j == k ? 1 : of_k[j]);
                entry = through_k + (i == k || j == k ? 0 : entry);
            }
        return entry;
    }
};

// One block runs it.
__global__ void take_pivot_rows(Panel panel, int end, Dense dense) {
    for (int k = panel.first; k < end; k++) {
        double *row = panel.row(k), pivot[1] = {};
#pragma unroll 4
        for (int j = threadIdx.x; j <= dense.count; j += THREADS) {
            row[j] = panel.after(k, k, j, dense.at(k, j));
            pivot[0] += j > k ? row[j] : 0;
        }
        reduce_block<1>(pivot);
        if (threadIdx.x == 0)
            row[k] = 1 / pivot[0];
        __syncthreads();
    }
}

__global__ void eliminate(Dense dense, Panel panel, int end) {
    FOR_EACH (at, dense.count * panel.length)
        dense.table[at] = panel.after(end, at / panel.length, at % panel.length, dense.table[at]);
}

// A warp for each row.
template <typename Real>
__global__ void multiply_dense(Real *x, Dense inverse, Residual<Real> r) {
    FOR_EACH (at, inverse.count * WARP) {
        const int row = at / WARP, lane = at % WARP;
        double sum = 0;
#pragma unroll 8
        for (int j = lane; j < inverse.count; j += WARP)
            sum += inverse.at(row, j) * r(j);
        for (int distance = WARP / 2; distance > 0; distance /= 2)
            sum += __shfl_down_sync(~0U, sum, distance);
        if (lane == 0)
            x[row] = (Real)sum;
    }
}

} // namespace

Dense invert(const Queue &queue, Arena &kept, Arena &scratch, const Csr &net) {
    const size_t places = (size_t)net.count * (net.count + 1);
    const Dense dense = {.count = net.count, .table = kept.take<double>(places)};
    Panel panel = {.length = net.count + 1};
    panel.rows = scratch.take<double>((size_t)Panel::MAX_ROWS * panel.length);
    fill_bytes(queue, dense.table, 0, places);
    launch(queue, net.count, csr_to_dense, dense, net);
    for (; panel.first < net.count; panel.first += Panel::MAX_ROWS) {
        const int end = std::min(panel.first + Panel::MAX_ROWS, net.count);
        launch_blocks(queue, 1, take_pivot_rows, panel, end, dense);
        launch(queue, places, eliminate, dense, panel, end);
    }
    return dense;
}

template <typename Real>
void queue_dense_solve(const Queue &queue, const Dense &inverse, Real *x, Residual<Real> r) {
    launch(queue, (size_t)inverse.count * WARP, multiply_dense<Real>, x, inverse, r);
}

template void queue_dense_solve(const Queue &, const Dense &, float *, Residual<float>);
template void queue_dense_solve(const Queue &, const Dense &, double *, Residual<double>);

} // namespace relax
