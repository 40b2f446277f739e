// The inverse of the coarsest network's matrix, by Gauss-Jordan elimination.
//
// The table starts as the conductances between the nodes, with their anchors as a last column.
// Taking a node out links its neighbours to each other. A pivot is then the sum of the links that
// the node still has, so nothing is ever subtracted, and no contrast can cost any digits. The rows
// and columns of the nodes that have gone become those of the inverse.
#include "common/library/multigrid/dense.cuh"

#include "common/library/device/reduce.cuh"

namespace relax {
namespace {

__global__ void csr_to_dense(Dense dense, Csr net) {
    FOR_EACH (i, net.count) {
        net.for_each_link(i, [&](int j, double conductance) { dense.at(i, j) += conductance; });
        dense.at(i, net.count) = net.anchors[i];
    }
}

// Copies row k, with 1 over its pivot on the diagonal. One block runs it.
__global__ void take_pivot_row(double *row, Dense dense, int k) {
    double pivot[1] = {};
    for (int j = threadIdx.x; j <= dense.count; j += THREADS) {
        if (j != k)
            row[j] = dense.at(k, j);
        pivot[0] += j > k ? dense.at(k, j) : 0;
    }
    reduce_block<1>(pivot);
    if (threadIdx.x == 0)
        row[k] = 1 / pivot[0];
}

// The table is symmetric, so the row serves as the column too.
__global__ void eliminate(Dense dense, const double *row, int k) {
    FOR_EACH (at, dense.count * (dense.count + 1)) {
        const int i = at / (dense.count + 1), j = at % (dense.count + 1);
        const double through_k = (i == k ? 1 : row[i]) * row[k] * (j == k ? 1 : row[j]);
        dense.table[at] = through_k + (i == k || j == k ? 0 : dense.table[at]);
    }
}

// A warp for each row.
__global__ void multiply_dense(double *x, Dense inverse, const double *r) {
    FOR_EACH (at, inverse.count * WARP) {
        const int row = at / WARP, lane = at % WARP;
        double sum = 0;
        for (int j = lane; j < inverse.count; j += WARP)
            sum += inverse.at(row, j) * r[j];
        for (int distance = WARP / 2; distance > 0; distance /= 2)
            sum += __shfl_down_sync(~0U, sum, distance);
        if (lane == 0)
            x[row] = sum;
    }
}

} // namespace

Dense invert(const Queue &queue, Arena &kept, Arena &scratch, const Csr &net) {
    const size_t places = (size_t)net.count * (net.count + 1);
    const Dense dense = {.count = net.count, .table = kept.take<double>(places)};
    double *row = scratch.take<double>(net.count + 1);
    fill_bytes(queue, dense.table, 0, places);
    launch(queue, net.count, csr_to_dense, dense, net);
    for (int k = 0; k < net.count; k++) {
        launch_blocks(queue, 1, take_pivot_row, row, dense, k);
        launch(queue, places, eliminate, dense, row, k);
    }
    return dense;
}

void queue_dense_solve(const Queue &queue, const Dense &inverse, double *x, const double *r) {
    launch(queue, (size_t)inverse.count * WARP, multiply_dense, x, inverse, r);
}

} // namespace relax
