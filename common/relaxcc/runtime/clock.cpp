// clock() in a kernel. A cycle lasts a nanosecond.
#include <chrono>
#include <ctime>

#include "common/relaxcc/include/relaxcc/services.h"
#include "common/relaxcc/runtime/watcher.h"

long cpu::device_clock() {
    using Clock = std::chrono::steady_clock;
    static const Clock::time_point start = Clock::now();
    if (!on_device)
        return (long)clock();
    if (watcher)
        watcher->read_clock();
    return (long)std::chrono::nanoseconds(Clock::now() - start).count();
}
