#include "common/heat/command/readings.h"

#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/safe_file.h"
#include "common/heat/body/body.h"

// A name always starts with a word of ours, so no spreadsheet takes it for a formula.
static void write_name(FILE *file, const char *name) {
    const char *quote = strpbrk(name, ",\"") ? "\"" : "";
    fprintf(file, ",%s", quote);
    for (; *name; name++)
        fprintf(file, "%s%c", *name == '"' ? "\"" : "", *name);
    fputs(quote, file);
}

static void write_header(Readings *readings, const Problem *problem, Field T) {
    const Values values = body_readings(problem, T);
    fputs("time", readings->rows);
    for (int v = 0; v < MAX_VALUES && values.list[v].name; v++)
        write_name(readings->rows, values.list[v].name);
    fputc('\n', readings->rows);
    fflush(readings->rows);
}

static void keep_earlier_rows(Readings *readings, FILE *earlier, const Course *course) {
    const double slack = 1e-6 * course->step + 1e-11 * course->start;
    char *line = NULL;
    size_t room = 0;
    const bool has_header = getline(&line, &room, earlier) > 0;
    if (has_header && strcmp(line, readings->text) != 0)
        fail(EXIT_USAGE,
             "--history %s holds other columns than this run has, so it cannot be added to; choose "
             "another name",
             readings->path);
    while (has_header && getline(&line, &room, earlier) > 0 &&
           strtod(line, NULL) <= course->start + slack) {
        fputs(line, readings->rows);
        readings->has_start = strtod(line, NULL) >= course->start - slack;
    }
    free(line);
}

void readings_open(Readings *readings, const char *path, const Problem *problem, Field T) {
    readings->path = path;
    readings->rows = open_memstream(&readings->text, &readings->length);
    if (!readings->rows)
        fail(EXIT_SYSTEM, "there is no memory for --history");
    write_header(readings, problem, T);
    const Course *course = network_of(problem)->course;
    FILE *earlier = course->start > 0 ? fopen(path, "r") : NULL;
    if (earlier) {
        keep_earlier_rows(readings, earlier, course);
        fclose(earlier);
    }
}

void readings_add(Readings *readings, double time, const Problem *problem, Field T) {
    if (readings->has_start && time == network_of(problem)->course->start)
        return;
    const Values values = body_readings(problem, T);
    fprintf(readings->rows, "%.12g", time);
    for (int v = 0; v < MAX_VALUES && values.list[v].name; v++)
        fprintf(readings->rows, ",%.12g", values.list[v].value);
    fputc('\n', readings->rows);
}

bool readings_write(Readings *readings) {
    if (fflush(readings->rows) != 0 || ferror(readings->rows)) {
        print_error("there was no memory for all of --history %s", readings->path);
        return false;
    }
    FILE *file = safe_file_open(readings->path);
    if (file)
        fwrite(readings->text, 1, readings->length, file);
    return file && safe_file_commit(file);
}

void readings_free(Readings *readings) {
    if (readings->rows)
        fclose(readings->rows);
    free(readings->text);
}
