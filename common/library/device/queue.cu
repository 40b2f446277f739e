// What a queue asks of the device.
#include "common/library/device/queue.cuh"

namespace relax {

Queue queue_for(cudaStream_t stream, Arena &kept) {
#ifdef __RELAXCC__
    const int max_blocks = 32; // every block that has a barrier is slow on the cpu backend
#else
    int device = 0, multiprocessors = 0;
    check(cudaGetDevice(&device));
    check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    const int max_blocks = 24 * multiprocessors; // whole waves, if 3, 4, 6 or 8 fit on each
#endif
    const Reduction reduction = {.of_blocks = kept.take<double>((size_t)MAX_TOTALS * max_blocks),
                                 .totals = kept.take<double>(MAX_TOTALS),
                                 .finished_blocks = kept.take<unsigned>(1)};
    const Queue queue = {.stream = stream, .max_blocks = max_blocks, .reduction = reduction};
    fill_bytes(queue, reduction.finished_blocks, 0, 1);
    return queue;
}

bool is_on_device(const void *array) {
    cudaPointerAttributes attributes = {};
    int device = 0;
    check(cudaGetDevice(&device));
    check(cudaPointerGetAttributes(&attributes, array));
    return attributes.type == cudaMemoryTypeDevice && attributes.device == device;
}

} // namespace relax
