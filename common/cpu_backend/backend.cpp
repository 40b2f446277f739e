// The cpu backend as a device.
#include <unistd.h>

#include "common/cpu_backend/internal.h"

extern "C" {
#include "common/cuda/backend.h"
}

constexpr int MULTIPROCESSORS = 4;

const char *const backend_name = "cpu";
const bool backend_is_gpu = false;

// NVIDIA's driver makes the first file on Linux, and the second under WSL2.
const char *backend_notice(void) {
    const bool has_gpu =
        access("/dev/nvidiactl", F_OK) == 0 || access("/usr/lib/wsl/lib/libcuda.so.1", F_OK) == 0;
    return has_gpu ? "this machine has a GPU, but this is a cpu build; to use the GPU, put nvcc on "
                     "the PATH and run make again"
                   : nullptr;
}

void backend_reverse_threads(bool reversed) {
    cudaDeviceSynchronize();
    cpu::threads_reversed = reversed;
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    cpu::catch_memory_faults();
    return device == 0 ? cudaSuccess
                       : cpu::refuse(cudaErrorInvalidDevice, "there is only device 0");
}

cudaError_t cudaGetDevice(int *device) {
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr, int) {
    *value = MULTIPROCESSORS;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int) {
    *properties = {"cpu backend", 7, 5};
    return cudaSuccess;
}
