// A pool of host threads that sleep between launches.
#pragma once

#include <functional>

namespace cpu {

// Runs `job` on the calling thread and on any workers that wake in time, and waits for them.
// RELAX_THREADS in the environment sets how many threads there are in all.
void on_all_workers(const std::function<void()> &job);

} // namespace cpu
