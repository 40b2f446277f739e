extern "C" {
#include "common/harness/device/backend.h"
}

#ifdef __RELAXCC__
#include <relaxcc/control.h>
#include <unistd.h>

const char *const backend_name = "cpu";
const bool backend_is_gpu = false;

// No chapter may pass by the luck of an undefined value.
__attribute__((constructor)) static void be_strict() {
    cpu::spoil_absent_lanes();
}

// NVIDIA's driver makes the first file on Linux, and the second under WSL2.
const char *backend_notice(void) {
    const bool has_gpu =
        access("/dev/nvidiactl", F_OK) == 0 || access("/usr/lib/wsl/lib/libcuda.so.1", F_OK) == 0;
    return has_gpu ? "this machine has a GPU, but this is a cpu build; to use the GPU, put nvcc on "
                     "the PATH and run make again"
                   : NULL;
}

void backend_reverse_threads(bool reversed) {
    cpu::reverse_threads(reversed);
}

int backend_faults_found(void) {
    return cpu::faults_found();
}
#else
const char *const backend_name = "cuda";
const bool backend_is_gpu = true;

const char *backend_notice(void) {
    return NULL;
}

void backend_reverse_threads(bool) {}

int backend_faults_found(void) {
    return 0;
}
#endif
