// The command line that every chapter shares.
#pragma once

#include "common/harness/formats/palette.h"
#include "common/harness/solve/chapter.h"

typedef struct Options Options;

// Something to do instead of a single solve. Returns the exit status.
typedef struct Mode {
    Flag flag;
    int (*run)(const Options *options);
    const char *takes; // the common flags that make sense with it, each followed by a space
} Mode;

struct Options {
    const Chapter *chapter;
    const char *program;
    Arguments arguments;

    const Mode *mode; // NULL for a single solve
    const ProblemType *problem;
    const Variant *variant;
    Size size;        // zero unless --size was given
    Block block;      // zero unless --block was given
    const Team *team; // NULL for a process on its own
    uint64_t seed;
    int device;
    bool check, json;
    bool full_check; // compare at length with the reference, however large the grid
    Range range;     // of a picture's colours; zeros unless --range was given
};

// `modes` ends with NULL. Prints the help and exits if asked to; exits with EXIT_USAGE on a
// mistake.
Options options_read(int argc, char **argv, const Chapter *chapter, const Mode *const *modes);

bool option_given(const Options *options, const char *name);

// Whether a mode, which by default takes every variant, should take this one.
bool options_select(const Options *options, const Variant *variant);

// The plane of a volume of this size that --slice names.
Slice options_slice(const Options *options, Size size); // but the middle one, if that is in metres
Slice options_slice_in(const Options *options, const Problem *problem);

// The method's and the variant's defaults for this problem, overridden by the flags.
Settings options_settings(const Options *options, const Variant *variant, const Problem *problem);
