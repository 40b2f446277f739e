// Modern style: one templated kernel, with cooperative groups. The bins hold fixed-point integers,
// so their sums do not depend on the order of the atomics. A last kernel turns them into charges.
#include "../../task.h"

#include <algorithm>
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

namespace {

using Fixed = unsigned long long;

constexpr int kThreads = 1024, kPerThread = 8, kMostBlocks = 256;
constexpr size_t kMostSharedBytes = size_t{48} * 1024;
constexpr real kLength = CLASS_LENGTH, kCharge = CLASS_CHARGE;

template <bool IsPrivate>
__global__ void __launch_bounds__(kThreads)
    scatter(Fixed *totals, int points, const real *__restrict__ x, int count, real unit) {
    extern __shared__ Fixed own[];
    const auto block = cg::this_thread_block();
    Fixed *bins = IsPrivate ? own : totals;
    if constexpr (IsPrivate) {
        for (int j = block.thread_rank(); j < points; j += kThreads)
            own[j] = 0;
        block.sync();
    }
    const auto add = [=](int j, real share) {
        atomicAdd(&bins[(j + points) % points], static_cast<Fixed>(rint(share * unit)));
    };
    for (int n = thread_x(); n < count; n += gridDim.x * kThreads) {
        const real s = x[n] * (points / kLength), d = s - rint(s);
        const int j = static_cast<int>(rint(s));
        add(j - 1, (0.5 - d) * (0.5 - d) / 2);
        add(j, 0.75 - d * d);
        add(j + 1, (0.5 + d) * (0.5 + d) / 2);
    }
    if constexpr (IsPrivate) {
        block.sync();
        for (int j = block.thread_rank(); j < points; j += kThreads)
            atomicAdd(&totals[j], own[j]);
    }
}

__global__ void to_charges(real *charge, const Fixed *totals, int points, real unit) {
    if (const int j = thread_x(); j < points)
        charge[j] = kCharge * static_cast<real>(totals[j]) / unit;
}

} // namespace

void deposit(real *charge, int points, const real *x, int count) {
    const size_t bytes = points * sizeof(Fixed);
    const int blocks = std::min<int>(divide_up(count, kThreads * kPerThread), kMostBlocks);
    const real unit = 0x1p63 / count; // one particle; all of them in one bin still fit
    auto *totals = static_cast<Fixed *>(device_allocate(bytes));
    CHECK(cudaMemset(totals, 0, bytes));
    if (bytes <= kMostSharedBytes)
        scatter<true><<<blocks, kThreads, bytes>>>(totals, points, x, count, unit);
    else
        scatter<false><<<blocks, kThreads>>>(totals, points, x, count, unit);
    to_charges<<<divide_up(points, kThreads), kThreads>>>(charge, totals, points, unit);
    CHECK_LAUNCH();
    device_free(totals);
}
