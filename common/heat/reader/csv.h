// A table of numbers, as a spreadsheet saves it.
#pragma once

#include "common/harness/fields/field.h"

// The first line is row 0. Cells may be quoted, and separated by commas, semicolons or tabs. Empty
// rows and cells at the end are dropped. Anything else that is not a number ends the program.
Field read_csv(const char *path);

// Ends a message about what may be a row or a column of headings.
#define PANDAS_ADVICE ". If pandas wrote it, give to_csv header=False and index=False"
