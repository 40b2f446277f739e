// What a chapter can do instead of a single solve.
#pragma once

#include "common/harness/run/options.h"

extern const Mode bench_mode, check_shapes_mode, convergence_mode, trace_mode;

// Reads the command line, with the modes that every chapter has.
Options options_parse(int argc, char **argv, const Chapter *chapter);
