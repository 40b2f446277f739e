// For a ProblemType that a file describes.
#pragma once

#include "common/heat/accuracy/accuracy.h"
#include "common/heat/time/in_time.h"

// The file that the arguments name, or else the example. It is read once, however many grids it is
// laid on, so it may be a pipe.
const Description *description_given(const Arguments *arguments, const char *example_name,
                                     const char *example);

// The grid, with its lines: from --size, or else from the file.
Size size_described(const Description *description, const Arguments *arguments);

// A problem that is so many times finer than that grid has steps so many times shorter.
void define_described(Problem *problem, const Description *description, const Arguments *arguments);

bool is_described(const Problem *problem); // so that its details are a Body

#define THE_FILE_FLAG {FILE_FLAG, "FILE.ini", "the problem file; the flag's name may be left out"}

// The members that every such type has.
#define DESCRIBED_BY_A_FILE                                                                        \
    .name = "file", .field_names = {"T"}, .smallest_side = 1, .release = body_release,             \
    .start = body_start, .settle = note_start, .is_free = network_is_free, .values = body_values,  \
    .doubt = body_doubt, .annotate = body_annotate, .warn = body_warn_of_misfits,                  \
    .blank = body_blank
