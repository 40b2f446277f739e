#include "common/heat/reader/csv.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/reader/text.h"

enum { LARGEST_CSV = 256 << 20 };

typedef struct {
    char separator;
    Field field;
    size_t count, capacity;
    // A number such as 1,200 needs another, such as 0,5, to show that its mark is a decimal one.
    char sure_mark, doubted_mark;
    int doubted_line;
} Table;

static char *next_cell(char **rest, char separator) {
    char *cell = *rest + (separator == ' ' ? strspn(*rest, " ") : 0), *end = cell;
    for (bool quoted = false; *end && (quoted || *end != separator); end++)
        quoted ^= *end == '"';
    *rest = *end ? end + 1 : NULL;
    *end = '\0';
    return unquoted(cell);
}

static void note_mark(Table *table, const char *cell, int line) {
    const char mark = cell[strcspn(cell, ".,")];
    const char before = (char)(table->sure_mark ? table->sure_mark : table->doubted_mark);
    if (!mark)
        return;
    if (before && before != mark)
        fail(EXIT_USAGE,
             "'%s' has a %s, and an earlier number a %s; save the file without separators between "
             "thousands",
             cell, mark == '.' ? "point" : "comma", mark == '.' ? "comma" : "point");
    const char decimal =
        (char)(table->separator == ';' ? ',' : '.'); // as its spreadsheet would have it
    if (mark == decimal || !may_be_thousands(cell, mark))
        table->sure_mark = mark;
    else if (!table->doubted_mark)
        table->doubted_mark = mark, table->doubted_line = line;
}

static void read_row(Table *table, char *rest, int line) {
    size_t columns = 0;
    for (size_t column = 1; rest; column++) {
        const char *cell = next_cell(&rest, table->separator);
        double value = 0;
        if (!*cell)
            continue;
        if (!parse_number(cell, &value) || !(fabs(value) <= LARGEST_INPUT))
            fail(EXIT_USAGE,
                 "column %zu has '%.40s'; the file must hold only numbers within %g of 0, with no "
                 "headings or units%s",
                 column, cell, LARGEST_INPUT, table->field.ny == 0 ? PANDAS_ADVICE : "");
        if (++columns != column)
            fail(EXIT_USAGE, "column %zu is empty; give every cell a number%s", columns,
                 table->count == 0 ? PANDAS_ADVICE : "");
        note_mark(table, cell, line);
        if (table->count == table->capacity) {
            table->capacity = 2 * table->capacity + 64;
            table->field.values = reallocate(table->field.values, table->capacity, sizeof(real));
        }
        table->field.values[table->count++] = (real)value;
    }
    if (columns == 0)
        return;
    if (table->field.ny++ == 0)
        table->field.nx = columns;
    if (columns != table->field.nx)
        fail(EXIT_USAGE, "this row has %zu numbers, and the first has %zu", columns,
             table->field.nx);
}

// numpy.savetxt puts "# " before the lines of its header. A spreadsheet's #N/A has no space.
static char *after_remarks(char *text, int *line_number) {
    for (; strncmp(text, "# ", 2) == 0; ++*line_number)
        next_line(&text);
    return text;
}

static char separator_in(const char *text) {
    for (const char *separator = ";\t,"; *separator; separator++)
        if (strchr(text, *separator))
            return *separator;
    return ' ';
}

Field read_csv(const char *path) {
    int number = 1;
    char *const text = read_text_file(path, LARGEST_CSV), *rest = after_remarks(text, &number);
    Table table = {.separator = separator_in(rest)};
    for (char *line = next_line(&rest); line; line = next_line(&rest), number++) {
        blame(path, number);
        if (number > 1 || strncmp(line, "sep=", 4) != 0) // Excel's way to name the separator
            read_row(&table, line, number);
    }
    free(text);
    blame(path, table.doubted_line);
    if (table.count == 0)
        fail(EXIT_USAGE, "there are no numbers in it");
    if (table.doubted_mark && !table.sure_mark)
        fail(EXIT_USAGE,
             "the '%c' in a number here could mark decimals or thousands; save the file with "
             "commas between its cells, decimal points, and nothing between thousands",
             table.doubted_mark);
    blame(NULL, 0);
    return table.field;
}
