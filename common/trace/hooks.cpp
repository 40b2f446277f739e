// The functions that -fsanitize=thread makes a program call. These stand in for its library.
#include <cstdint>
#include <cstring>

#include "common/trace/access.h"

// Apple's Clang 15 is LLVM 16.
#if defined(__clang__) && __clang_major__ + defined(__apple_build_version__) < 16
#error "this Clang does not report the copies of structs; trace with GCC, or Clang 16 or later"
#endif

#define RECORD(address, bytes, is_store)                                                           \
    record_access(__builtin_return_address(0), address, bytes, is_store)

#define ACCESS_HOOKS(kind, bytes)                                                                  \
    void __tsan_##kind##read##bytes(void *address) {                                               \
        RECORD(address, bytes, false);                                                             \
    }                                                                                              \
    void __tsan_##kind##write##bytes(void *address) {                                              \
        RECORD(address, bytes, true);                                                              \
    }

// Atomics are not counted. A trace runs on one host thread, so they need no care either.
#define ATOMIC_HOOKS(bits)                                                                         \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *address, int) {                \
        return *address;                                                                           \
    }                                                                                              \
    uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                     \
        uint##bits##_t *address, uint##bits##_t old, uint##bits##_t changed, int, int) {           \
        *address = changed;                                                                        \
        return old;                                                                                \
    }                                                                                              \
    int __tsan_atomic##bits##_compare_exchange_weak(uint##bits##_t *address, uint##bits##_t *,     \
                                                    uint##bits##_t changed, int, int) {            \
        *address = changed;                                                                        \
        return 1;                                                                                  \
    }

extern "C" {

ACCESS_HOOKS(, 1)
ACCESS_HOOKS(, 2)
ACCESS_HOOKS(, 4)
ACCESS_HOOKS(, 8)
ACCESS_HOOKS(, 16)
ACCESS_HOOKS(unaligned_, 2)
ACCESS_HOOKS(unaligned_, 4)
ACCESS_HOOKS(unaligned_, 8)
ACCESS_HOOKS(unaligned_, 16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

// GCC reports the copy of a struct as ranges, and Clang as a memcpy.
void __tsan_read_range(void *address, size_t bytes) {
    RECORD(address, bytes, false);
}

void __tsan_write_range(void *address, size_t bytes) {
    RECORD(address, bytes, true);
}

void *__tsan_memcpy(void *to, const void *from, size_t bytes) {
    RECORD(from, bytes, false);
    RECORD(to, bytes, true);
    return memcpy(to, from, bytes);
}

void *__tsan_memset(void *to, int byte, size_t bytes) {
    RECORD(to, bytes, true);
    return memset(to, byte, bytes);
}

void __tsan_init() {}
void __tsan_func_entry(void *) {}
void __tsan_func_exit() {}
void __tsan_vptr_read(void **) {}
void __tsan_vptr_update(void **, void *) {}
}
