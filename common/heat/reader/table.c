#include "common/heat/reader/table.h"

#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/reader/csv.h"

enum { ARGUMENT, VALUE, COLUMNS };

static void reverse_rows(Field rows) {
    for (size_t low = 0, high = rows.ny - 1; low < high; low++, high--)
        for (size_t column = 0; column < COLUMNS; column++) {
            const real kept = AT(rows, low, column);
            AT(rows, low, column) = AT(rows, high, column);
            AT(rows, high, column) = kept;
        }
}

Table *table_read(const char *path) {
    Table *table = allocate(1, sizeof *table);
    table->path = strdup(path);
    const Field rows = table->rows = read_csv_columns(table->path, COLUMNS);
    blame(table->path, 0);
    if (rows.nx != COLUMNS || rows.ny < 2)
        fail(EXIT_USAGE,
             "a table needs two columns and at least two rows, and this has %zu and %zu", rows.nx,
             rows.ny);
    if (AT(rows, 0, ARGUMENT) > AT(rows, rows.ny - 1, ARGUMENT))
        reverse_rows(rows);
    table->jumps_before = allocate(rows.ny + 1, sizeof *table->jumps_before);
    for (size_t row = 1; row < rows.ny; row++) {
        const double before = AT(rows, row - 1, ARGUMENT), own = AT(rows, row, ARGUMENT);
        if (own < before)
            fail(EXIT_USAGE,
                 "its first column is out of order, at %g and %g; sort the rows by that column",
                 before, own);
        table->jumps_before[row + 1] = table->jumps_before[row] + (own == before);
    }
    blame(NULL, 0);
    return table;
}

void table_free(Table *table) {
    field_free(&table->rows);
    free(table->jumps_before);
    free(table->path);
    free(table);
}

size_t table_rows_before(const Table *table, double argument) {
    size_t low = 0, high = table->rows.ny;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (AT(table->rows, middle, ARGUMENT) <= argument)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t table_jumps_before(const Table *table, double argument) {
    return table->jumps_before[table_rows_before(table, argument)];
}

double table_at(const Table *table, double argument) {
    const Field rows = table->rows;
    const size_t next = table_rows_before(table, argument);
    if (isnan(argument))
        return argument;
    if (next == 0 || next == rows.ny)
        return AT(rows, next ? next - 1 : 0, VALUE);
    const double share = (argument - AT(rows, next - 1, ARGUMENT)) /
                         (AT(rows, next, ARGUMENT) - AT(rows, next - 1, ARGUMENT));
    return AT(rows, next - 1, VALUE) + share * (AT(rows, next, VALUE) - AT(rows, next - 1, VALUE));
}

Range table_range(const Table *table, Range arguments) {
    Range range = range_with(range_with(EMPTY_RANGE, table_at(table, arguments.low)),
                             table_at(table, arguments.high));
    const size_t end = table_rows_before(table, arguments.high);
    for (size_t row = table_rows_before(table, arguments.low); row < end; row++)
        range = range_with(range, AT(table->rows, row, VALUE));
    return range;
}

Range table_extent(const Table *table) {
    return (Range){AT(table->rows, 0, ARGUMENT), AT(table->rows, table->rows.ny - 1, ARGUMENT)};
}
