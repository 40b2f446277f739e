// -fsanitize=thread makes a program call these at every load and store. The checker and the trace
// each stand in for its library, by including this once and defining the four functions below.
#pragma once

#include <cstddef>
#include <cstring>

// Apple's Clang 15 is LLVM 16.
#if defined(__clang__) && __clang_major__ + defined(__apple_build_version__) < 16
#error "this Clang does not report the copies of structs; use GCC, or Clang 16 or later"
#endif

namespace cpu {

enum class Touch { load, volatile_load, store, volatile_store };

static void start_watching();

// `place` is the instruction after the call. A size that is known here lets this be quicker.
template <Touch TOUCH, size_t BYTES>
static void on_access(const void *place, const void *address);

template <Touch TOUCH>
static void on_range(const void *place, const void *address, size_t bytes);

// It makes the copy too.
static void on_copy(const void *place, void *to, const void *from, size_t bytes);

} // namespace cpu

#define CALLER __builtin_return_address(0)

#define HOOK(name, touch, bytes)                                                                   \
    void __tsan_##name##bytes(void *address) {                                                     \
        cpu::on_access<cpu::Touch::touch, bytes>(CALLER, address);                                 \
    }

#define HOOKS(prefix, bytes)                                                                       \
    HOOK(prefix##read, load, bytes)                                                                \
    HOOK(prefix##write, store, bytes)                                                              \
    HOOK(prefix##volatile_read, volatile_load, bytes)                                              \
    HOOK(prefix##volatile_write, volatile_store, bytes)

// NOLINTBEGIN(misc-definitions-in-headers)
extern "C" {

HOOKS(, 1)
HOOKS(, 2)
HOOKS(, 4)
HOOKS(, 8)
HOOKS(, 16)
HOOKS(unaligned_, 2)
HOOKS(unaligned_, 4)
HOOKS(unaligned_, 8)
HOOKS(unaligned_, 16)

// GCC reports the copy of a struct as ranges, and Clang as a memcpy.
void __tsan_read_range(void *address, size_t bytes) {
    cpu::on_range<cpu::Touch::load>(CALLER, address, bytes);
}

void __tsan_write_range(void *address, size_t bytes) {
    cpu::on_range<cpu::Touch::store>(CALLER, address, bytes);
}

void *__tsan_memmove(void *to, const void *from, size_t bytes) {
    cpu::on_copy(CALLER, to, from, bytes);
    return to;
}

void *__tsan_memcpy(void *to, const void *from, size_t bytes) {
    cpu::on_copy(CALLER, to, from, bytes);
    return to;
}

void *__tsan_memset(void *to, int byte, size_t bytes) {
    cpu::on_range<cpu::Touch::store>(CALLER, to, bytes);
    return memset(to, byte, bytes);
}

// Each instrumented file calls this before any of the program's own constructors.
void __tsan_init() {
    static bool started;
    if (!started)
        cpu::start_watching();
    started = true;
}
}
// NOLINTEND(misc-definitions-in-headers)

#undef HOOKS
#undef HOOK
#undef CALLER
