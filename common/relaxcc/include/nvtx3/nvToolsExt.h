// NVTX marks phases for a profiler. There is none here, so the marks do nothing.
#pragma once

#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII };

typedef uint64_t nvtxRangeId_t;

typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t messageType;
    union {
        const char *ascii;
    } message;
} nvtxEventAttributes_t;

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

static inline int nvtxRangePushEx(const nvtxEventAttributes_t *range) {
    return nvtxRangePushA(range->message.ascii);
}

static inline nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t *range) {
    return nvtxRangeStartA(range->message.ascii);
}

static inline void nvtxMarkEx(const nvtxEventAttributes_t *mark) {
    nvtxMarkA(mark->message.ascii);
}

#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
