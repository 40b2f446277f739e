#include <string.h>

#include "common/cuda/check.cuh"
#include "common/cuda/memory.cuh"

extern "C" {
#include "common/harness/base/timer.h"
#include "common/harness/device/backend.h"
#include "common/harness/device/device.h"
}

// Launching this finds out whether the build holds code that the card can run.
static __global__ void do_nothing(void) {}

static void require_device(int index) {
    int count = 0;
    const cudaError_t error = cudaGetDeviceCount(&count);
    if (error != cudaSuccess)
        fail(EXIT_SYSTEM,
             "this is a cuda build and no GPU can be used (%s); run it on a machine with an NVIDIA "
             "GPU and a driver for this toolkit, or rebuild with make BACKEND=cpu",
             cudaGetErrorString(error));
    if (index >= count)
        fail(EXIT_SYSTEM, "there is no --device %d; the devices here are numbered 0 to %d", index,
             count - 1);
}

static cudaError_t try_device(int index) {
    if (cudaSetDevice(index) == cudaSuccess)
        do_nothing<<<1, 1>>>();
    return cudaGetLastError();
}

// An old card that drives the display may come before the one that we were built for.
static int first_usable_device(void) {
    for (int index = 0; index < device_count(); index++)
        if (try_device(index) == cudaSuccess)
            return index;
    return 0;
}

const char *device_open(int index) {
    static cudaDeviceProp card;
    require_device(index);
    index = index == ANY_DEVICE ? first_usable_device() : index;
    CHECK(cudaSetDevice(index));
    CHECK(cudaGetDeviceProperties(&card, index));

    const cudaError_t error = try_device(index);
    if (error != cudaSuccess)
        fail(EXIT_SYSTEM, "this build cannot run on the %s (%s); rebuild with make ARCH=sm_%d%d",
             card.name, cudaGetErrorString(error), card.major, card.minor);
    if (backend_notice())
        print_warning("%s", backend_notice());
    return card.name;
}

DeviceIdentity device_identity(int index) {
    DeviceIdentity identity = {};
    cudaDeviceProp card;
    if (index < device_count() && cudaGetDeviceProperties(&card, index) == cudaSuccess)
        memcpy(identity.bytes, card.uuid.bytes, sizeof identity.bytes);
    return identity;
}

// Some installations of the toolkit leave NVTX out.
#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>

void device_mark_phase(const char *name) {
    static bool in_phase;
    if (in_phase)
        nvtxRangePop();
    if (name)
        nvtxRangePushA(name);
    in_phase = name != NULL;
}
#else
void device_mark_phase(const char *) {}
#endif

int device_count(void) {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

size_t device_free_bytes(void) {
    size_t free_bytes = 0, total_bytes = 0;
    CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    return free_bytes;
}

static cudaEvent_t event_now(void) {
    cudaEvent_t event = NULL;
    CHECK(cudaEventCreate(&event));
    CHECK(cudaEventRecord(event, 0));
    return event;
}

DeviceTimer device_timer_start(void) {
    const DeviceTimer timer = {event_now()};
    return timer;
}

double device_timer_stop(DeviceTimer timer) {
    cudaEvent_t start = (cudaEvent_t)timer.start, stop = event_now();
    float milliseconds = 0;
    CHECK(cudaGetLastError()); // a launch that was refused takes no time at all
    CHECK(cudaEventSynchronize(stop));
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));
    return milliseconds / 1e3;
}

double device_seconds_for(void (*queue)(const void *context), const void *context) {
    enum { SAMPLES = 5 };
    const double SHORTEST_SAMPLE = 0.005; // long enough to hide the wait at the end of each
    double samples[SAMPLES];
    int repeats = 1;
    for (int s = -2; s < SAMPLES; s++) { // two to warm up, and to find how often to repeat it
        const DeviceTimer timer = device_timer_start();
        for (int r = 0; r < repeats; r++)
            queue(context);
        CHECK_LAUNCH();
        const double seconds = device_timer_stop(timer) / repeats;
        if (s >= 0)
            samples[s] = seconds;
        if (s == -1)
            repeats = (int)fmin(ceil(SHORTEST_SAMPLE / seconds), 1000);
    }
    return median(samples, SAMPLES);
}

double device_copy_seconds(size_t bytes) {
    enum { SAMPLES = 9, COPIES = 10 };
    void *from = device_allocate(bytes), *to = device_allocate(bytes);
    CHECK(cudaMemset(from, 0x3c, bytes));
    double samples[SAMPLES];
    for (int s = 0; s < SAMPLES; s++) {
        const DeviceTimer timer = device_timer_start();
        for (int c = 0; c < COPIES; c++)
            CHECK(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice));
        samples[s] = device_timer_stop(timer) / COPIES;
    }
    device_free(from);
    device_free(to);
    return median(samples, SAMPLES);
}
