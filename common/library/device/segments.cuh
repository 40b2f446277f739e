// Launches over items that lie in runs, such as the nodes of each problem of a batch. A block works
// within one run, or segment, so a reduction can give a result for each: a segmented reduction.
#pragma once

#include <algorithm>
#include <vector>

#include "common/library/device/reduce.cuh"

namespace relax {

struct Segments {
    int count;
    size_t length;     // of each, or their mean if there are starts
    const int *starts; // of each, and then the end of the last; or NULL

    // Filled in by the launch.
    unsigned blocks_each;
    Reduction reduction;

    __device__ int own() const {
        return (int)(blockIdx.x / blocks_each);
    }

    // The first item of this block, or with an offset of 1, of the next.
    __device__ size_t first_item(unsigned offset) const {
        const size_t start = starts ? (size_t)starts[own()] : own() * length;
        const size_t items = starts ? starts[own() + 1] - start : length;
        return start + items * (blockIdx.x % blocks_each + offset) / blocks_each;
    }
};

#define FOR_EACH_IN_SEGMENT_AS(Index, i, segments)                                                 \
    for (Index i = (Index)((segments).first_item(0) + threadIdx.x),                                \
               i##_end = (Index)(segments).first_item(1);                                          \
         (i) < i##_end; (i) += THREADS)

#define FOR_EACH_IN_SEGMENT(i, segments) FOR_EACH_IN_SEGMENT_AS (int32_t, i, segments)

// The kernel's first parameter is the segments, of which the queue must have room for as many.
template <typename... Parameters, typename... Arguments>
void launch_segments(const Queue &queue, Segments segments, void (*kernel)(Segments, Parameters...),
                     Arguments... arguments) {
    const size_t enough = (segments.length + ITEMS_PER_BLOCK - 1) / ITEMS_PER_BLOCK;
    const size_t limit = queue.max_blocks / segments.count;
    segments.blocks_each = (unsigned)std::max<size_t>(std::min(enough, limit), 1);
    segments.reduction = queue.reduction;
    launch_blocks(queue, (size_t)segments.count * segments.blocks_each, kernel, segments,
                  arguments...);
}

// Every thread must call it. Of the values, the first SUMS are added up, and the rest are maxima.
template <int SUMS, int COUNT>
__device__ void reduce_segment(const Segments &segments, double (&values)[COUNT]) {
    const size_t own = segments.own();
    const Reduction all = segments.reduction;
    const Reduction reduction = {.of_blocks = &all.of_blocks[own * segments.blocks_each * COUNT],
                                 .totals = &all.totals[own * MAX_TOTALS],
                                 .finished_blocks = &all.finished_blocks[own]};
    if (reduce_among<SUMS>(reduction, blockIdx.x % segments.blocks_each, segments.blocks_each,
                           values))
        leave_for_host(reduction, values);
}

// Launches a kernel that ends with reduce_segment(), and waits for its results.
template <typename... Parameters, typename... Arguments>
std::vector<Totals> segment_totals(const Queue &queue, Segments segments,
                                   void (*kernel)(Segments, Parameters...),
                                   Arguments... arguments) {
    launch_segments(queue, segments, kernel, arguments...);
    std::vector<Totals> totals(segments.count);
    read_bytes(queue.stream, totals.data(), queue.reduction.totals, totals.size() * sizeof(Totals));
    return totals;
}

// A number for each of several things, or one for them all.
struct Values {
    double uniform;
    const double *each; // on the device, or NULL

    __device__ double operator[](size_t at) const {
        return each ? each[at] : uniform;
    }
};

// `room` is on the device, and is used only if there are several.
inline Values values_of(const Queue &queue, const std::vector<double> &numbers, double *room) {
    if (numbers.size() == 1)
        return {.uniform = numbers[0]};
    copy(queue, room, numbers.data(), numbers.size());
    check(cudaStreamSynchronize(queue.stream));
    return {.each = room};
}

} // namespace relax
