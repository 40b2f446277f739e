// For a chapter's mode that checks and times a few kernels on their own, one against another.
#pragma once

#include "common/harness/run/options.h"

// The common flags that such a mode takes.
#define CONTEST_FLAGS "--size --seed --device --json "

// Opens the device, and returns the size: --size, or else a square that suits the backend. Refuses
// one for which there is no room for the work of the chapter's default variant.
Size contest_begin(const Options *options, size_t side_on_gpu);

// A limit of the device, or another figure that belongs to no one kernel. These come first.
void contest_figure(const char *key, const char *label, double value);

typedef struct {
    const char *key, *label; // in JSON, and for a person
    double value;
} Score;

enum { MOST_SCORES = 4 };

// A wrong kernel's time and scores are withheld. `scores` ends with an entry without a key.
void contest_entry(const char *name, bool is_right, double seconds, const Score *scores);

// Returns the exit status.
int contest_end(void);

// Values from -1 to 1. Fields with different numbers differ.
Field contest_field(const Options *options, int number, size_t nx, size_t ny);
