// A file does not say what separates its cells, where its numbers start, or which mark is the
// decimal one. Each is worked out in that order, and a file that leaves one in doubt is refused.
#include "common/heat/reader/csv.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/reader/cells.h"
#include "common/heat/reader/text.h"

enum { LARGEST_CSV = 256 << 20, CELL_BYTES = 256 };

#define HEADER_ADVICE ". If this line is a title or a header, start it with # and a space"

typedef struct {
    const char *text;
    int number;
} Line;

// The first number of some kind, to be quoted in a message.
typedef struct {
    char text[64];
    int line; // 0 until there is one
} Example;

typedef struct {
    const char *path;
    Line *lines; // all but the blank ones and the remarks
    size_t line_count;
    char separator;
    size_t required_columns; // or 0 for any

    Field field;
    size_t count, capacity;
    char decimal_mark;   // once a number has proved it
    bool has_thousands;  // whether a number has proved that the other mark separates thousands
    Example doubtful[2]; // a number such as 1.200, and one such as 1,200
} Table;

// numpy.savetxt puts "# " before the lines of its header. A spreadsheet's #N/A has no space.
static void split_into_lines(Table *table, char *text) {
    size_t capacity = 0;
    int number = 1;
    for (const char *line = next_line(&text); line; line = next_line(&text), number++) {
        if (!line[strspn(line, " \t")] || strncmp(line, "# ", 2) == 0)
            continue;
        if (table->line_count == capacity) {
            capacity = 2 * capacity + 64;
            table->lines = reallocate(table->lines, capacity, sizeof(Line));
        }
        table->lines[table->line_count++] = (Line){line, number};
    }
}

// Copies the first cell of *rest, which becomes NULL after the last. A cell that is too long to be
// a number is cut short.
static const char *next_cell(const char **rest, char separator, char copy[CELL_BYTES]) {
    const char *start = *rest + strspn(*rest, " "), *end = start;
    for (bool quoted = false; *end && (quoted || *end != separator); end++)
        quoted ^= *end == '"';
    *rest = *end ? end + 1 : NULL;
    const size_t length = end - start < CELL_BYTES ? (size_t)(end - start) : CELL_BYTES - 1;
    memcpy(copy, start, length);
    copy[length] = '\0';
    return unquoted(copy);
}

typedef struct {
    size_t filled, numeric;
} CellCount;

static CellCount count_cells(const char *line, char separator) {
    CellCount count = {0};
    for (char copy[CELL_BYTES]; line;) {
        const char *cell = next_cell(&line, separator, copy);
        count.filled += *cell != '\0';
        count.numeric += resembles_number(cell);
    }
    return count;
}

// Only such lines can be trusted to show the layout, since a title may have any punctuation.
static bool has_only_numbers(const char *line) {
    if (!isdigit((unsigned char)line[strspn(line, " \t\",;.+-")]))
        return false;
    for (; *line; line++)
        if (isalpha((unsigned char)*line) && *line != 'e' && *line != 'E')
            return false;
    return true;
}

static bool has_unquoted(const char *line, char character) {
    for (bool quoted = false; *line && (quoted || *line != character); line++)
        quoted ^= *line == '"';
    return *line != '\0';
}

// Whether the commas are inside the numbers, as in 1,5 0,5, or as in 1,5 where one is expected.
static bool has_commas_inside_numbers(const char *line, size_t expected_columns) {
    size_t numbers = 0;
    for (char copy[CELL_BYTES]; line;) {
        const char *cell = next_cell(&line, ' ', copy);
        if (!*cell)
            continue;
        if (!parse_numeral(cell, &(Numeral){0}) || *cell == ',' || cell[strlen(cell) - 1] == ',')
            return false;
        numbers++;
    }
    return numbers > 1 || expected_columns == 1;
}

// A line that shows how wide the rows are. If none has only numbers, the file will be refused, and
// the last line serves to word the message.
static const char *typical_row(const Table *table) {
    size_t n = 0;
    while (n + 1 < table->line_count && !has_only_numbers(table->lines[n].text))
        n++;
    return table->lines[n].text;
}

static char find_separator(const Table *table, size_t expected_columns) {
    const char *typical = typical_row(table);
    for (const char *separator = ";\t,"; *separator; separator++)
        for (size_t n = 0; n < table->line_count; n++) {
            const char *line = table->lines[n].text;
            if (!has_unquoted(line, *separator) || (line != typical && !has_only_numbers(line)))
                continue;
            if (*separator == ',' && has_commas_inside_numbers(line, expected_columns))
                return ' ';
            return *separator;
        }
    return ' ';
}

// A byte outside ASCII is taken for part of a letter.
static bool is_letter(char character) {
    return isalpha((unsigned char)character) || (unsigned char)character > 127;
}

static bool has_word(const char *line) {
    int letters = 0;
    for (; *line && letters < 3; line++)
        letters = is_letter(*line) ? letters + 1 : 0;
    return letters == 3;
}

// A mistyped first row must not be skipped. So a line with anything like a number in it is a title
// only if it is mostly words and is not as wide as a row, as in "Run 3 of 5" or "2024 weather".
static bool is_title_or_header(const char *line, char separator, size_t columns) {
    const CellCount cells = count_cells(line, separator);
    if (cells.numeric == 0)
        return true;
    line += strspn(line, " \"#");
    const size_t digits = strspn(line, "0123456789");
    const char *after_digits = line + digits + strspn(line + digits, " -");
    return cells.filled != columns && is_letter(*after_digits) && has_word(line) &&
           cells.numeric <= (digits ? 1 : cells.filled / 2);
}

static void drop_titles_and_headers(Table *table) {
    const size_t columns = count_cells(typical_row(table), table->separator).filled;
    size_t n = 0;
    while (n < table->line_count &&
           is_title_or_header(table->lines[n].text, table->separator, columns))
        n++;
    table->line_count -= n;
    memmove(table->lines, table->lines + n, table->line_count * sizeof(Line));
}

static const char *name_of(char mark) {
    return mark == '.' ? "point" : "comma";
}

static void note_marks(Table *table, Numeral numeral, const char *cell, int line) {
    const char decimal =
        (char)(numeral.thousands_mark ? other_mark(numeral.thousands_mark) : numeral.decimal_mark);
    if (decimal && table->decimal_mark && decimal != table->decimal_mark)
        fail(EXIT_USAGE,
             "'%s' needs a decimal %s, and an earlier number a decimal %s; use one of them "
             "throughout",
             cell, name_of(decimal), name_of(table->decimal_mark));
    if (decimal)
        table->decimal_mark = decimal;
    table->has_thousands |= numeral.thousands_mark != 0;

    Example *example = &table->doubtful[numeral.doubtful_mark == ','];
    if (numeral.doubtful_mark && !example->line) {
        snprintf(example->text, sizeof example->text, "%.63s", cell);
        example->line = line;
    }
}

static Numeral read_cell(const Table *table, const char *cell, size_t column) {
    Numeral numeral;
    if (parse_numeral(cell, &numeral))
        return numeral;
    const char *advice = table->field.ny == 0 ? HEADER_ADVICE : "";
    if (table->required_columns && column > table->required_columns)
        fail(EXIT_USAGE,
             "column %zu has '%.40s', and each row must have %zu cells; delete the other columns",
             column, cell, table->required_columns);
    if (resembles_date_or_time(cell))
        fail(EXIT_USAGE,
             "column %zu has '%.40s', which is a date or a clock time; give the seconds since the "
             "start, as a plain number%s",
             column, cell, advice);
    fail(EXIT_USAGE, "column %zu has '%.40s'; each cell must be a number, with no units%s", column,
         cell, advice);
}

static void append(Table *table, double value) {
    if (table->count == table->capacity) {
        table->capacity = 2 * table->capacity + 64;
        table->field.values = reallocate(table->field.values, table->capacity, sizeof(real));
    }
    table->field.values[table->count++] = (real)value;
}

static void end_row(Table *table, size_t columns) {
    const size_t required = table->required_columns;
    const bool is_first = table->field.ny++ == 0;
    const char *plural = columns == 1 ? "" : "s";
    if (required && columns != required)
        fail(EXIT_USAGE, "this row has %zu number%s, and each must have %zu%s%s", columns, plural,
             required,
             columns > required && table->separator == ','
                 ? "; delete any other columns, and put quotes round a number with a comma in it"
                 : "",
             !is_first            ? ""
             : columns > required ? PANDAS_ADVICE
                                  : HEADER_ADVICE);
    if (is_first)
        table->field.nx = columns;
    if (columns != table->field.nx)
        fail(EXIT_USAGE, "this row has %zu number%s, and the first, on line %d, has %zu", columns,
             plural, table->lines[0].number, table->field.nx);
}

// A number such as 1,200 is read as a whole one if its mark is `thousands_mark`.
static void read_row(Table *table, Line line, char thousands_mark) {
    blame(table->path, line.number);
    size_t columns = 0;
    for (size_t column = 1; line.text; column++) {
        char copy[CELL_BYTES];
        const char *cell = next_cell(&line.text, table->separator, copy);
        if (!*cell)
            continue;
        const Numeral numeral = read_cell(table, cell, column);
        if (!(fabs(numeral.value) <= LARGEST_INPUT))
            fail(EXIT_USAGE, "column %zu has '%.40s'; each number must be within %g of 0", column,
                 cell, LARGEST_INPUT);
        if (++columns != column)
            fail(EXIT_USAGE, "column %zu is empty; give every cell a number%s", columns,
                 table->count == 0 ? PANDAS_ADVICE : "");
        note_marks(table, numeral, cell, line.number);
        const bool is_whole = thousands_mark && numeral.doubtful_mark == thousands_mark;
        append(table, is_whole ? round(1000 * numeral.value) : numeral.value);
    }
    if (columns > 0)
        end_row(table, columns);
}

static void read_rows(Table *table, char thousands_mark) {
    table->count = table->field.ny = 0;
    for (size_t n = 0; n < table->line_count; n++)
        read_row(table, table->lines[n], thousands_mark);
}

// The decimal mark that a number has proved, or else the one that goes with the separator, or 0.
// Spreadsheets use tabs with either mark. An array with tabs has always been taken to have points.
static char decimal_mark_of(const Table *table) {
    if (table->decimal_mark)
        return table->decimal_mark;
    if (table->separator == '\t' && table->required_columns)
        return 0;
    return table->separator == ';' ? ',' : '.';
}

// Numbers such as 1,200 are decimals if they have the file's decimal mark. With the other mark they
// are thousands if a number such as 1,200.5 shows that the file marks those, or if they had to be
// quoted among numbers with decimal points. Otherwise they may be a slip.
static void settle_doubtful_numbers(Table *table) {
    for (const char *mark = ".,"; *mark; mark++) {
        const Example *example = &table->doubtful[*mark == ','];
        if (!example->line || *mark == decimal_mark_of(table))
            continue;
        blame(table->path, example->line);
        if (!table->has_thousands && !(table->separator == ',' && table->decimal_mark == '.'))
            fail(EXIT_USAGE,
                 "the %s in '%s' could mark decimals or thousands; save the file with nothing "
                 "between thousands, or for decimals %s",
                 name_of(*mark), example->text,
                 table->decimal_mark ? "use the same mark throughout"
                                     : formatted("write %s0", example->text));
        read_rows(table, *mark);
    }
}

static Field read_table(Table table, size_t expected_columns) {
    char *text = read_text_file(table.path, LARGEST_CSV);
    split_into_lines(&table, text);
    if (table.line_count > 0) {
        table.separator = find_separator(&table, expected_columns);
        drop_titles_and_headers(&table);
    }
    read_rows(&table, 0);
    blame(table.path, 0);
    if (table.count == 0)
        fail(EXIT_USAGE, "there are no numbers in it");
    settle_doubtful_numbers(&table);
    blame(NULL, 0);
    free(table.lines);
    free(text);
    return table.field;
}

Field read_csv(const char *path, size_t expected_columns) {
    return read_table((Table){.path = path}, expected_columns);
}

Field read_csv_columns(const char *path, size_t columns) {
    return read_table((Table){.path = path, .required_columns = columns}, columns);
}
