// The order of asynchronous work, and events. Work runs at once; in a strict build it is queued
// until something synchronises, so that a missing synchronise shows.
#include <chrono>
#include <memory>
#include <vector>

#include "common/cpu_backend/internal.h"

using Clock = std::chrono::steady_clock;

// The time is shared with the queued work, which may outlive the event.
struct CUevent_st {
    std::shared_ptr<Clock::time_point> time = std::make_shared<Clock::time_point>();
};

namespace {

std::vector<cpu::Work> queue;

} // namespace

void cpu::enqueue(cudaStream_t, Work work) {
    if (strict)
        queue.push_back(std::move(work));
    else
        work();
}

cudaError_t cudaDeviceSynchronize() {
    if (queue.empty())
        return cudaSuccess;
    cpu::open_device_memory(true);
    for (const cpu::Work &work : queue)
        work();
    queue.clear();
    cpu::open_device_memory(false);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    *event = new CUevent_st;
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    delete event;
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    *event->time = {};
    cpu::enqueue(stream, [time = event->time] { *time = Clock::now(); });
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t) {
    return cudaDeviceSynchronize();
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    if (*start->time == Clock::time_point{} || *stop->time == Clock::time_point{})
        return cpu::refuse(cudaErrorInvalidValue,
                           "an event has not happened yet; synchronise on it");
    *milliseconds = std::chrono::duration<float, std::milli>(*stop->time - *start->time).count();
    return cudaSuccess;
}
