#include "common/heat/command/history.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/harness/formats/safe_file.h"
#include "common/heat/reader/text.h"

static const size_t LARGEST_HISTORY = (size_t)1 << 33;

// A name always starts with a word of ours, so no spreadsheet takes it for a formula.
static void write_header(FILE *file, const Column *columns, int width) {
    for (int c = 0; c < width; c++) {
        const char *quote = strpbrk(columns[c].name, ",\"") ? "\"" : "";
        fprintf(file, "%s%s", c ? "," : "", quote);
        for (const char *at = columns[c].name; *at; at++)
            fprintf(file, "%s%c", *at == '"' ? "\"" : "", *at);
        fputs(quote, file);
    }
    fputc('\n', file);
}

// A spreadsheet may have saved it again, with other line endings and other quotes.
static bool is_same_header(const char *found, const char *wanted) {
    for (;; found++, wanted++) {
        found += strspn(found, "\""), wanted += strspn(wanted, "\"");
        if (!*found || *found != *wanted)
            return !*found && *wanted == '\n';
    }
}

static FILE *open_text(char **text, size_t *length) {
    FILE *stream = open_memstream(text, length);
    if (!stream)
        fail(EXIT_SYSTEM, "there is no memory for --history");
    return stream;
}

static void require_own_header(const char *path, const char *found, const Model *model) {
    Column columns[MAX_VALUES];
    char *wanted = NULL;
    size_t length = 0;
    FILE *stream = open_text(&wanted, &length);
    write_header(stream, columns, history_columns(model, columns));
    fclose(stream);
    if (!is_same_header(found, wanted))
        fail(EXIT_USAGE,
             "--history %s holds other columns than this run has, so it cannot be added to; choose "
             "another name",
             path);
    free(wanted);
}

TimeHistory history_open(const Run *run) {
    const Model *model = heat_of(&run->problem)->model;
    const double start = model->schedule.start, slack = 1e-6 * model->schedule.step + 1e-11 * start;
    TimeHistory history = {.path = argument_text(&run->options->arguments, "--history")};
    if (!history.path || start == 0 || access(history.path, F_OK) != 0)
        return history;
    char *const text = read_text_file(history.path, LARGEST_HISTORY), *rest = text;
    const char *line = next_line(&rest);
    if (line)
        require_own_header(history.path, line, model);
    size_t length = 0;
    FILE *kept = open_text(&history.earlier, &length);
    while ((line = next_line(&rest)) && strtod(line + (*line == '"'), NULL) <= start + slack)
        if (line[strspn(line, ", ")]) {
            fprintf(kept, "%s\n", line);
            history.has_start = strtod(line + (*line == '"'), NULL) >= start - slack;
        }
    fclose(kept);
    free(text);
    return history;
}

bool history_finish(const TimeHistory *history, const Readings *rows) {
    FILE *file = safe_file_open(history->path);
    if (!file)
        return false;
    write_header(file, rows->columns, rows->width);
    fputs(history->earlier ? history->earlier : "", file);
    const size_t width = (size_t)rows->width;
    for (size_t at = history->has_start ? width : 0; at < rows->rows * width; at++)
        fprintf(file, "%.12g%c", rows->figures[at].value, (at + 1) % width ? ',' : '\n');
    return safe_file_commit(file);
}
