// Pairwise aggregation: choosing which nodes merge. With d for the diagonal, the quality of a link
// is
//
//     q_ij = c_ij (1 / d_i + 1 / d_j),
//
// and two nodes are paired only if that reaches a threshold.
#pragma once

#include "common/library/matrix/network.cuh"

namespace relax {

enum { NONE = -1 }; // in place of the number of a node or an aggregate

struct Matching {
    int count;         // of the aggregates
    int *aggregate_of; // each node, or NONE
    int *spare;        // scratch with room for each node, which the caller may reuse
};

// For a RoundedStencil or a Csr. The result lies in `scratch`.
template <typename Network>
Matching match(const Queue &queue, Arena &scratch, const Network &net,
               const BFloat16 *inverse_diagonal, float threshold);

// From the node that leads each node's aggregate, or NONE, and a mark on those that lead. The marks
// have one more place. The result takes over both arrays.
Matching number_by_leaders(const Queue &queue, Arena &scratch, int *leaders, int *is_leader,
                           int count);

// Replaces each number n, unless it is NONE, with table[n].
void renumber(const Queue &queue, int *numbers, int count, const int *table);

} // namespace relax
