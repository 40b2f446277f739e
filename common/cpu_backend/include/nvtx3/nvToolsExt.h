// NVTX marks phases for a profiler. There is none here, so the marks do nothing.
#pragma once

typedef unsigned long long nvtxRangeId_t;

static inline int nvtxRangePushA(const char *name) {
    (void)name;
    return 0;
}

static inline int nvtxRangePop(void) {
    return 0;
}

static inline nvtxRangeId_t nvtxRangeStartA(const char *name) {
    (void)name;
    return 0;
}

static inline void nvtxRangeEnd(nvtxRangeId_t range) {
    (void)range;
}

static inline void nvtxMarkA(const char *name) {
    (void)name;
}

#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
