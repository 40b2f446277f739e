// What a queue asks of the device.
#include "common/library/device/queue.cuh"

namespace relax {

Queue queue_for(cudaStream_t stream, Arena &kept, int segments) {
    const int max_blocks = most_blocks();
    const size_t blocks = segments > max_blocks ? segments : max_blocks;
    const Reduction reduction = {.of_blocks = kept.take<double>(MAX_TOTALS * blocks),
                                 .totals = kept.take<double>((size_t)MAX_TOTALS * segments),
                                 .finished_blocks = kept.take<unsigned>(segments)};
    const Queue queue = {.stream = stream, .max_blocks = max_blocks, .reduction = reduction};
    fill_bytes(queue, reduction.finished_blocks, 0, segments);
    return queue;
}

} // namespace relax
