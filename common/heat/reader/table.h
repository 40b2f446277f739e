// Two columns of numbers, as a function from the first to the second. It is linear between the
// rows, and keeps its first and last values beyond them. Two rows for one argument make a jump.
#pragma once

#include "common/harness/formats/palette.h"

typedef struct {
    char *path;
    Field rows;           // in rising order of the argument
    size_t *jumps_before; // each row, and at the end all of them
} Table;

Table *table_read(const char *path); // a mistake ends the program
void table_free(Table *table);

double table_at(const Table *table, double argument);
Range table_range(const Table *table, Range arguments);
Range table_extent(const Table *table); // of its arguments

// How many rows, and how many jumps, lie at or before an argument.
size_t table_rows_before(const Table *table, double argument);
size_t table_jumps_before(const Table *table, double argument);
