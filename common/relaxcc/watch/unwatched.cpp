// The calls from -fsanitize=thread that neither the checker nor the trace needs to see. CUDA's own
// atomics announce themselves through watch_atomic(), and any others are the host's business.
#include <cstdint>

#define ORDER __ATOMIC_SEQ_CST

#define UPDATE(bits, name, builtin)                                                                \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t value, int) {   \
        return builtin(at, value, ORDER);                                                          \
    }

#define COMPARE(bits, name)                                                                        \
    int __tsan_atomic##bits##_compare_exchange_##name(uint##bits##_t *at, uint##bits##_t *old,     \
                                                      uint##bits##_t value, int, int) {            \
        return __atomic_compare_exchange_n(at, old, value, false, ORDER, ORDER);                   \
    }

#define ATOMICS(bits)                                                                              \
    UPDATE(bits, exchange, __atomic_exchange_n)                                                    \
    UPDATE(bits, fetch_add, __atomic_fetch_add)                                                    \
    UPDATE(bits, fetch_sub, __atomic_fetch_sub)                                                    \
    UPDATE(bits, fetch_and, __atomic_fetch_and)                                                    \
    UPDATE(bits, fetch_or, __atomic_fetch_or)                                                      \
    UPDATE(bits, fetch_xor, __atomic_fetch_xor)                                                    \
    COMPARE(bits, strong)                                                                          \
    COMPARE(bits, weak)                                                                            \
    uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                     \
        uint##bits##_t *at, uint##bits##_t old, uint##bits##_t value, int, int) {                  \
        __atomic_compare_exchange_n(at, &old, value, false, ORDER, ORDER);                         \
        return old;                                                                                \
    }                                                                                              \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *at, int) {                     \
        return __atomic_load_n(at, ORDER);                                                         \
    }                                                                                              \
    void __tsan_atomic##bits##_store(uint##bits##_t *at, uint##bits##_t value, int) {              \
        __atomic_store_n(at, value, ORDER);                                                        \
    }

extern "C" {

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void __tsan_atomic_thread_fence(int) {
    __atomic_thread_fence(ORDER);
}

void __tsan_atomic_signal_fence(int) {}
void __tsan_func_entry(void *) {}
void __tsan_func_exit() {}
void __tsan_vptr_read(void **) {}
void __tsan_vptr_update(void **, void *) {}
}
