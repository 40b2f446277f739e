// Shuffles and atomics, by way of those for unsigned integers. Part of family.h.

#define RELAXCC_SHUFFLE(T, name, Lane)                                                             \
    __device__ __forceinline__ T name(unsigned mask, T value, Lane lane, int width = warpSize,     \
                                      cpu::Site site = cpu::here()) {                              \
        return cpu::same_bits<T>(name(mask, cpu::same_bits<unsigned>(value), lane, width, site));  \
    }

// The first try guesses that the number is zero. A plain read would race with the other threads.
#define RELAXCC_SHARING(T, Bits)                                                                   \
    RELAXCC_SHUFFLE(T, __shfl_sync, int)                                                           \
    RELAXCC_SHUFFLE(T, __shfl_up_sync, unsigned)                                                   \
    RELAXCC_SHUFFLE(T, __shfl_down_sync, unsigned)                                                 \
    RELAXCC_SHUFFLE(T, __shfl_xor_sync, int)                                                       \
    __device__ __forceinline__ T atomicAdd(T *address, T value) {                                  \
        for (Bits guess = 0;;) {                                                                   \
            const T old = cpu::same_bits<T>(guess);                                                \
            const Bits found =                                                                     \
                atomicCAS((Bits *)address, guess, cpu::same_bits<Bits>(old + value));              \
            if (found == guess)                                                                    \
                return old;                                                                        \
            guess = found;                                                                         \
        }                                                                                          \
    }

RELAXCC_SHARING(RELAXCC_ONE, unsigned short)
RELAXCC_SHARING(RELAXCC_PAIR, unsigned)

#undef RELAXCC_SHARING
#undef RELAXCC_SHUFFLE
