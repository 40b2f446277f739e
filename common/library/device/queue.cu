// What a queue asks of the device.
#include "common/library/device/queue.cuh"

namespace relax {

Queue queue_for(cudaStream_t stream, Arena &kept) {
    const int max_blocks = most_blocks();
    const Reduction reduction = {.of_blocks = kept.take<double>((size_t)MAX_TOTALS * max_blocks),
                                 .totals = kept.take<double>(MAX_TOTALS),
                                 .finished_blocks = kept.take<unsigned>(1)};
    const Queue queue = {.stream = stream, .max_blocks = max_blocks, .reduction = reduction};
    fill_bytes(queue, reduction.finished_blocks, 0, 1);
    return queue;
}

} // namespace relax
