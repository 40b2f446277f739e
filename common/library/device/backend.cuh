// The library's kernels are written once, and built in one of two ways. A CUDA compiler makes real
// kernels of them. A plain C++ compiler makes them loops on the host's cores. Each of these headers
// defines the same few names, so that a kernel need not know which it is.
#pragma once

#ifdef __CUDACC__
#include "common/library/device/as_kernels.cuh"
#else
#include "common/library/device/as_loops.cuh"
#endif

// The launch's threads share out the items, however many there are of each.
#define FOR_EACH(i, count) FOR_EACH_AS (int32_t, i, count)
