// Two instructions of the newer cards, each with a plain form for the older ones.
#pragma once

#include "common/cuda/kernel.cuh"

// 16 bytes of neighbouring values, which one instruction can load or store.
enum { PACK_BYTES = 16, PACK = PACK_BYTES / sizeof(real) };
typedef struct __align__(PACK_BYTES) {
    real values[PACK];
} Pack;

// Starts copying a Pack from device to shared memory. From sm_80 on, the thread does not wait for
// it, and it passes through no register.
static inline __device__ void start_copy(real *shared, const real *device) {
#if __CUDA_ARCH__ >= 800
    const unsigned address = (unsigned)__cvta_generic_to_shared(shared);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                 :
                 : "r"(address), "l"(device)
                 : "memory");
#else
    *(Pack *)shared = *(const Pack *)device;
#endif
}

// The copies that this thread has started since the last call become one group.
static inline __device__ void end_group_of_copies(void) {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" : : : "memory");
#endif
}

// Waits for all of this thread's groups but the latest few.
template <int LATEST>
static inline __device__ void wait_for_copies(void) {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" : : "n"(LATEST) : "memory");
#endif
}

// A warp's tensor-core instruction makes a patch of 16 by 8 sums, each of 8 products. Every lane
// holds four of those sums, and these say where in the patch each lies.
enum { PATCH_ROWS = 16, PATCH_COLUMNS = 8, PATCH_K = 8, PATCH_SHARE = 4 };

static inline __device__ int row_in_patch(int lane, int share) {
    return lane / 4 + share / 2 * 8;
}

static inline __device__ int column_in_patch(int lane, int share) {
    return lane % 4 * 2 + share % 2;
}

// Adds a[k][row] * b[k][column] to each sum, for every k of the patch. The rows of a and b start
// a_pitch and b_pitch values apart. The whole warp must call it, with the same a and b.
template <typename Sum, typename Value>
static inline __device__ void add_patch_product(Sum sums[PATCH_SHARE], int lane, const Value *a,
                                                int a_pitch, const Value *b, int b_pitch) {
#if __CUDA_ARCH__ >= 900
    if constexpr (sizeof(Sum) == sizeof(double)) {
        const Value *own_a = &a[lane % 4 * a_pitch + lane / 4];
        const Value *own_b = &b[lane % 4 * b_pitch + lane / 4];
        const double x[] = {own_a[0], own_a[8], own_a[4 * a_pitch], own_a[4 * a_pitch + 8]};
        const double y[] = {own_b[0], own_b[4 * b_pitch]};
        asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64"
            " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
            : "d"(x[0]), "d"(x[1]), "d"(x[2]), "d"(x[3]), "d"(y[0]), "d"(y[1]));
    } else
#endif
        for (int k = 0; k < PATCH_K; k++)
            for (int share = 0; share < PATCH_SHARE; share++)
                sums[share] += a[k * a_pitch + row_in_patch(lane, share)] *
                               b[k * b_pitch + column_in_patch(lane, share)];
}
