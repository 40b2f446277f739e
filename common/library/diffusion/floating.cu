// The mean of each floating piece, found so that it repeats to the last bit.
#include "common/library/diffusion/floating.cuh"

#include "common/library/device/reduce.cuh"

namespace relax {
namespace {

constexpr double UNITS = 1 << 30;

__device__ void add_fixed_point(FixedPointSum *sum, double share) {
    const double coarse = rint(share * UNITS), fine = rint((share * UNITS - coarse) * UNITS);
    atomicAdd(&sum->coarse, (unsigned long long)(long long)coarse);
    atomicAdd(&sum->fine, (unsigned long long)(long long)fine);
}

__device__ double value_of(FixedPointSum sum) {
    return ((double)(long long)sum.coarse + (double)(long long)sum.fine / UNITS) / UNITS;
}

// A thread keeps its own sums for as long as it stays in one piece.
__global__ void sum_pieces(PieceSums *sums, const int *piece_of, const double *values, int count,
                           double largest) {
    int piece = -1, nodes = 0;
    double total = 0, magnitude = 0;
    const auto flush = [&] {
        if (piece < 0)
            return;
        add_fixed_point(&sums[piece].total, total / largest);
        add_fixed_point(&sums[piece].magnitude, magnitude / largest);
        atomicAdd(&sums[piece].nodes, nodes);
    };
    FOR_EACH (i, count) {
        if (piece_of[i] != piece) {
            flush();
            piece = piece_of[i];
            total = magnitude = nodes = 0;
        }
        total += values[i];
        magnitude += fabs(values[i]);
        nodes++;
    }
    flush();
}

// Sources that balance, and are then rounded to float, stay well within |sum f| <= this * sum |f|.
constexpr double MAX_IMBALANCE = 1e-6;

// Also finds the first node whose piece's mean was more than rounding.
__global__ void subtract_means(double *values, const PieceSums *sums, const int *piece_of,
                               int count, double largest, Reduction reduction) {
    double first[1] = {-INFINITY};
    FOR_EACH (i, count)
        if (piece_of[i] >= 0) {
            const PieceSums own = sums[piece_of[i]];
            const double total = value_of(own.total), rounding = own.nodes / (UNITS * UNITS);
            values[i] -= total * largest / own.nodes;
            if (fabs(total) > MAX_IMBALANCE * value_of(own.magnitude) + rounding)
                first[0] = fmax(first[0], -(double)i);
        }
    reduce_for_host<0>(reduction, first);
}

} // namespace

int remove_means(const Queue &queue, const Pieces &pieces, PieceSums *sums, double *values,
                 int count, double largest) {
    if (pieces.floating == 0 || largest == 0)
        return -1;
    fill_bytes(queue, sums, 0, pieces.floating);
    launch(queue, count, sum_pieces, sums, pieces.piece_of, values, count, largest);
    launch(queue, count, subtract_means, values, sums, pieces.piece_of, count, largest,
           queue.reduction);
    const double first = totals_of(queue).of[0];
    return first > -INFINITY ? (int)-first : -1;
}

} // namespace relax
