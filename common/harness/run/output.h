// --output and --history: from a path to a finished file.
#pragma once

#include "common/harness/formats/paths.h"
#include "common/harness/formats/sheet.h"
#include "common/harness/problems/problem.h"
#include "common/harness/stopping/history.h"

// Where one field of a solution goes: flow.npy becomes flow_u.npy if there are several. The text
// lasts until the next call.
const char *field_path(const char *path, const ProblemType *type, int field);

int output_file_count(const char *path, const ProblemType *type, Size size);

// Each refuses an unknown extension or a path that cannot be written. Call them before the solve.
// `history` is the path of --history, or NULL.
void output_try(const char *path, const ProblemType *type, Size size, const char *history);
void history_try(const char *path);

// Each refuses a path that leads to a file which has been read.
void output_spare_inputs(const char *path, const Problem *problem);
void history_spare_inputs(const char *path);

// Each prints the reason and returns false if the file could not be written.
bool output_write(const char *path, const Problem *problem, const State *state, Range range);
bool history_write(const char *path, const History *history);

bool output_is_picture(const char *path);
double output_bytes(const char *path, const Problem *problem); // roughly, for one field

// A view's shade, with its place in the plane, or in the slice if the problem is a volume.
Sheet sheet_of_view(const Problem *problem, const View *view);
