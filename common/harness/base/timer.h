// The host's clock. Work on the device is timed by DeviceTimer, in common/harness/device/device.h.
#pragma once

// Seconds since some fixed moment; only differences mean anything.
double host_seconds(void);

double seconds_since_start(void); // of the program

// The middle of an odd number of timings. Sorts them.
double median(double *samples, int count);
