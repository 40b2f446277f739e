// The backend for a plain C++ compiler. See backend.cuh.
//
// We treat the host as a device whose blocks have one thread, and whose warps have one lane. A
// barrier then waits for nobody, a shuffle returns the lane's own value, and shared memory is a
// local variable. So a kernel is an ordinary function, which a launch calls once for each block.
//
// The number of blocks depends only on the number of items, and a reduction combines them in order.
// The result is therefore the same to the last bit, however many cores share out the blocks.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "common/library/device/failure.cuh"
#include "common/library/device/workers.cuh"

// Everything that a kernel calls is inlined, as it would be by nvcc.
#undef __global__
#define __global__ __attribute__((flatten))

namespace relax {

// A block has enough items for the cost of calling it not to count.
enum { WARP = 1, THREADS = 1, ITEMS_PER_BLOCK = 1024 };
constexpr bool IS_GPU = false;

struct Coordinate {
    unsigned x;
};

constexpr Coordinate threadIdx = {.x = 0};
inline thread_local Coordinate blockIdx = {}, gridDim = {};

// A core's cache does best with neighbouring items, so each block takes one contiguous range.
inline size_t first_item_of(unsigned block, size_t count) {
    return count * block / gridDim.x;
}

#define FOR_EACH_AS(Index, i, count)                                                               \
    for (Index i = (Index)first_item_of(blockIdx.x, count),                                        \
               i##_end = (Index)first_item_of(blockIdx.x + 1, count);                              \
         (i) < i##_end; (i)++)

struct Recording; // of which loops have none

// The launch is over when this returns.
template <typename... Parameters, typename... Arguments>
void run_blocks(cudaStream_t, Recording *, size_t blocks, void (*kernel)(Parameters...),
                const Arguments &...arguments) {
    parallel_for((unsigned)blocks, [&](unsigned block) {
        blockIdx.x = block;
        gridDim.x = (unsigned)blocks;
        kernel(arguments...);
    });
}

// These are described in as_kernels.cuh.

inline int usable_devices() {
    return 1;
}

inline int most_blocks() {
    return 512;
}

void *allocate(size_t bytes, size_t held);
void release(void *memory);

void set_bytes(cudaStream_t stream, void *to, int byte, size_t bytes);
void copy_bytes(cudaStream_t stream, void *to, const void *from, size_t bytes);

inline void read_bytes(cudaStream_t, void *to, const void *from, size_t bytes) {
    memcpy(to, from, bytes);
}

bool is_on_device(const void *array);

// The caller may be a CUDA program that relaxcc has built, with launches still in the stream.
inline void follow_earlier_work(cudaStream_t stream) {
    check(cudaStreamSynchronize(stream));
}

inline void leave_signals_alone() {}

// From here on are those of CUDA's built-in functions that the kernels use.

inline void __syncthreads() {}

// The kernels fence only around an atomic, and those here order memory by themselves.
inline void __threadfence() {}

template <typename T>
T __shfl_sync(unsigned, T value, int) {
    return value;
}

template <typename T>
T __shfl_up_sync(unsigned, T value, int) {
    return value;
}

template <typename T>
T __shfl_down_sync(unsigned, T value, int, int = WARP) {
    return value;
}

template <typename T>
T __ldcg(const T *address) {
    return *address;
}

template <typename T>
T min(T a, T b) {
    return b < a ? b : a;
}

template <typename T>
T max(T a, T b) {
    return a < b ? b : a;
}

// The C library's fmax is a call, which takes longer than the rest of a loop's body. This one hides
// it in our namespace. It is a template so that code which sees both finds no ambiguity.
template <typename = void>
double fmax(double a, double b) {
    if (__builtin_expect(isnan(a), false))
        return b;
    return max(a, b);
}

template <typename To, typename From>
To with_bits_of(From from) {
    static_assert(sizeof(To) == sizeof(From), "the types have the same size");
    To to = 0;
    memcpy(&to, &from, sizeof to);
    return to;
}

inline unsigned __float_as_uint(float value) {
    return with_bits_of<unsigned>(value);
}

inline float __uint_as_float(unsigned bits) {
    return with_bits_of<float>(bits);
}

template <typename T>
T atomicAdd(T *address, T value) {
    return __atomic_fetch_add(address, value, __ATOMIC_ACQ_REL);
}

template <typename T>
T atomicOr(T *address, T value) {
    return __atomic_fetch_or(address, value, __ATOMIC_ACQ_REL);
}

template <typename T>
T atomicCAS(T *address, T expected, T value) {
    __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_ACQ_REL,
                                __ATOMIC_ACQUIRE);
    return expected;
}

// Replaces the value with change(value) in one step, and returns what it was.
template <typename T, typename Change>
T update_atomically(T *address, Change change) {
    T old = __atomic_load_n(address, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(address, &old, change(old), true, __ATOMIC_ACQ_REL,
                                        __ATOMIC_RELAXED)) {
    }
    return old;
}

inline int atomicMin(int *address, int value) {
    return update_atomically(address, [=](int old) { return min(old, value); });
}

inline unsigned atomicInc(unsigned *address, unsigned last) {
    return update_atomically(address, [=](unsigned old) { return old >= last ? 0 : old + 1; });
}

} // namespace relax
