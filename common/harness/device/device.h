// The device, as plain C sees it. Every failure exits with EXIT_SYSTEM.
#pragma once

#include <stddef.h>

// Selects a GPU, makes sure that it can run this build, and returns its name.
enum { ANY_DEVICE = -1 }; // the first that can
const char *device_open(int index);

int device_count(void); // 0 if there is none, or no driver

// The same in every process that uses this GPU, whatever number each knows it by.
typedef struct {
    char bytes[16];
} DeviceIdentity;
DeviceIdentity device_identity(int index); // zeros if there is no such device

// Ends the last phase on a profiler's timeline, and begins this one unless it is NULL.
void device_mark_phase(const char *name);

size_t device_free_bytes(void);

// The median time to copy this many bytes from device memory to device memory.
double device_copy_seconds(size_t bytes);

// The median time of some work that `queue` gives the device, once it has warmed up.
double device_seconds_for(void (*queue)(const void *context), const void *context);

// The most multiply-adds that the device can do in a second, as measured now.
typedef enum { IN_FLOAT, IN_DOUBLE, ON_TENSOR_CORES } Arithmetic; // the last is in double
double device_arithmetic_rate(Arithmetic kind);

// A stopwatch that runs in line with the device's work. Reading it waits for that work.
typedef struct {
    void *start;
} DeviceTimer;

DeviceTimer device_timer_start(void);
double device_timer_stop(DeviceTimer timer); // in seconds
