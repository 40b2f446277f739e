#include "common/formats/output.h"

#include <string.h>
#include <strings.h>

#include "common/base/fail.h"
#include "common/formats/safe_file.h"
#include "common/formats/sheet.h"

static const struct {
    const char *extension;
    SheetWriter *write;
} formats[] = {
    {".npy", write_npy}, {".png", write_png}, {".vtk", write_vtk},
    {".csv", write_csv}, {".dat", write_dat},
};

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static SheetWriter *writer_for(const char *path) {
    for (size_t f = 0; f < COUNT_OF(formats); f++)
        if (has_extension(path, formats[f].extension))
            return formats[f].write;
    fail(EXIT_USAGE, "--output %s has an unknown extension; use .npy, .png, .vtk, .csv or .dat",
         path);
}

void output_try(const char *path) {
    if (writer_for(path) == write_png && !png_available)
        fail(EXIT_USAGE,
             "--output %s needs libpng, which this build lacks; install libpng-dev and pkg-config "
             "(Homebrew: libpng, pkg-config) and run make again",
             path);
    safe_file_try(path);
}

void history_try(const char *path) {
    if (!has_extension(path, ".csv"))
        fail(EXIT_USAGE, "--history %s has an unknown extension; use .csv", path);
    safe_file_try(path);
}

bool output_write(const char *path, const Problem *problem, const State *state) {
    const double inset = problem->layout == CELLS ? 0.5 : 0;
    const Sheet sheet = {.name = problem->type->field_names[0],
                         .field = state->fields[0],
                         .x0 = inset * problem->dx,
                         .y0 = inset * problem->dy,
                         .dx = problem->dx,
                         .dy = problem->dy};
    FILE *file = safe_file_open(path);
    if (!file)
        return false;
    writer_for(path)(file, &sheet);
    return safe_file_commit(file);
}

bool history_write(const char *path, const History *history) {
    FILE *file = safe_file_open(path);
    if (!file)
        return false;
    fprintf(file, "iteration,residual\n");
    for (size_t r = 0; r < history->count; r++)
        fprintf(file, "%ld,%.17g\n", history->readings[r].iteration, history->readings[r].measure);
    return safe_file_commit(file);
}
