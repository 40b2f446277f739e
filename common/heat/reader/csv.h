// A table of numbers, as a spreadsheet saves it.
#pragma once

#include "common/harness/fields/field.h"

// The first line of numbers is row 0. Cells may be quoted, and separated by commas, semicolons,
// tabs or spaces. Titles and headers above the numbers are skipped, as are empty rows, empty cells
// at the end of a row, and lines that start with "# ". Anything else that is not a number, or that
// could be read in two ways, ends the program.
//
// `expected_columns` only decides whether a line such as 1,5 holds one number or two. The caller
// checks the table's shape.
Field read_csv(const char *path, size_t expected_columns);

// The same, but a row of any other width ends the program.
Field read_csv_columns(const char *path, size_t columns);

// Ends a message about what may be a row or a column of headings.
#define PANDAS_ADVICE ". If pandas wrote it, give to_csv header=False and index=False"
