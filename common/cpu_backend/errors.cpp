// Errors that a call returns, and faults that end the program.
#include <atomic>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

#include "common/base/fail.h"
#include "common/cpu_backend/internal.h"

#if RELAX_STRICT
#include <sanitizer/common_interface_defs.h>

// Fibers do not mix with the search for uses after return. A finding exits like any device fault.
extern "C" const char *__asan_default_options() {
    return "detect_stack_use_after_return=0:exitcode=3";
}

extern "C" const char *__ubsan_default_options() {
    return "exitcode=3";
}
#endif

namespace {

cudaError_t last_error = cudaSuccess;
char last_reason[512];

void on_bad_address(int number, siginfo_t *info, void *) {
    if (const char *stray = cpu::describe_stray(info->si_addr))
        cpu::fault("touched %s", stray);
    if (cpu::running_launch())
        cpu::fault("touched %p, which is not device memory; check the kernel's indices",
                   info->si_addr);
    signal(number, SIG_DFL);
}

// Kernels are compiled so that a misaligned access traps, as it does on a GPU.
void on_trap(int number, siginfo_t *, void *) {
    if (cpu::running_launch())
        cpu::fault("used a misaligned address; a 16-byte load or store needs an address that is a "
                   "multiple of 16, so check the pitch and the first column");
    signal(number, SIG_DFL);
    raise(number);
}

void handle(int number, void (*handler)(int, siginfo_t *, void *)) {
    struct sigaction action = {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO;
    sigaction(number, &action, nullptr);
}

} // namespace

cudaError_t cpu::refuse(cudaError_t error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(last_reason, sizeof last_reason, format, values);
    va_end(values);
    return last_error = error;
}

void cpu::fault(const char *format, ...) {
    static std::atomic<bool> reported;
    while (reported.exchange(true))
        pause(); // another host thread is already ending the program

    fflush(stdout);
    if (running_launch())
        fprintf(stderr, "error: in %s, thread (%u, %u) of block (%u, %u) ",
                kernel_name(*running_launch()), threadIdx.x, threadIdx.y, blockIdx.x, blockIdx.y);
    else
        fprintf(stderr, "error: the program ");
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
#if RELAX_STRICT
    __sanitizer_print_stack_trace();
#endif
    _Exit(EXIT_SYSTEM);
}

void cpu::catch_memory_faults() {
    handle(SIGSEGV, on_bad_address);
    handle(SIGBUS, on_bad_address);
    handle(SIGILL, on_trap);
    handle(SIGTRAP, on_trap);
}

cudaError_t cudaGetLastError() {
    const cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

const char *cudaGetErrorString(cudaError_t error) {
    return error == cudaSuccess ? "no error" : last_reason;
}
