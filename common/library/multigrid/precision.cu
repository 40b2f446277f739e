// Rounding a vector x to float adds noise, whose energy is about 1e-15 of x . D x, for the diagonal
// D. That is harmless so long as it is far below x . A x. So we need the largest ratio of the two,
// which is about the condition number of A over its diagonal. The vectors that come near it are
// those that the levels were built to hold: 1 on an aggregate, and 0 elsewhere. For such a vector,
// x . D x is the sum of the members' diagonals, and x . A x is the aggregate's own.
#include "common/library/multigrid/precision.cuh"

#include "common/library/device/reduce.cuh"

namespace relax {
namespace {

constexpr double MAX_CONDITION = 1e12; // the iterations start to grow at about 1e14
// The largest conductance is about 1, and a float must hold the flows through the smallest.
constexpr double LEAST_DIAGONAL = 1e-12;

enum { CONDITION, INVERSE_DIAGONAL };

struct FinestDiagonal {
    const BFloat16 *inverse_diagonal;
    __device__ double operator[](int i) const {
        return 1 / inverse_diagonal[i];
    }
};

template <typename Array>
__global__ void sum_over_members(double *sums, Array of_members, Groups aggregates) {
    FOR_EACH (aggregate, aggregates.count) {
        double sum = 0;
        for (int m = aggregates.starts[aggregate]; m < aggregates.starts[aggregate + 1]; m++)
            sum += of_members[aggregates.members[m]];
        sums[aggregate] = sum;
    }
}

template <typename Array>
__global__ void find_largest_ratio(Array sums, const BFloat16 *inverse_diagonal, int count,
                                   Reduction reduction) {
    double largest[2] = {};
    FOR_EACH (i, count) {
        largest[CONDITION] = fmax(largest[CONDITION], sums[i] * inverse_diagonal[i]);
        largest[INVERSE_DIAGONAL] = fmax(largest[INVERSE_DIAGONAL], (double)inverse_diagonal[i]);
    }
    reduce_for_host<0>(reduction, largest);
}

// On the last level, the ratio is at most the largest entry of the inverse times those sums.
__global__ void find_largest_response(const double *sums, Dense inverse, Reduction reduction) {
    double largest[1] = {};
    FOR_EACH (i, inverse.count) {
        double response = 0;
#pragma unroll 8
        for (int j = 0; j < inverse.count; j++)
            response += inverse.at(j, i) * sums[j];
        largest[CONDITION] = fmax(largest[CONDITION], response);
    }
    reduce_for_host<0>(reduction, largest);
}

bool is_in_range(const Queue &queue) {
    const Totals largest = totals_of(queue);
    return largest.of[CONDITION] <= MAX_CONDITION &&
           largest.of[INVERSE_DIAGONAL] <= 1 / LEAST_DIAGONAL;
}

} // namespace

bool float_suffices(const Queue &queue, Arena &scratch, const Hierarchy &h) {
    bool suffices = true;
    const auto sums_below = [&](const Level &level, auto sums) {
        launch(queue, level.count, find_largest_ratio<decltype(sums)>, sums, level.inverse_diagonal,
               level.count, queue.reduction);
        suffices = suffices && is_in_range(queue);
        double *coarse = scratch.take<double>(level.aggregates.count);
        launch(queue, level.aggregates.count, sum_over_members<decltype(sums)>, coarse, sums,
               level.aggregates);
        return coarse;
    };
    const double *sums = sums_below(h.levels[0], FinestDiagonal{h.levels[0].inverse_diagonal});
    for (size_t number = 1; number + 1 < h.levels.size(); number++)
        sums = sums_below(h.levels[number], sums);
    launch(queue, h.inverse.count, find_largest_response, sums, h.inverse, queue.reduction);
    return suffices && is_in_range(queue);
}

} // namespace relax
