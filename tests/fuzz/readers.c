// A libFuzzer target for each of our own readers. RELAX_READER chooses: ini, csv or npy.
// A reader refuses bad input by exiting, so the linker sends exit() here instead.
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/npy.h"
#include "common/heat/heat.h"
#include "common/heat/reader/csv.h"
#include "common/heat/reader/text.h"

enum { MOST_FUZZED_CELLS = 20000 };

static jmp_buf refusal;
static bool reading;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
void __real_exit(int status);

void __wrap_exit(int status) {
    if (reading && status != EXIT_USAGE)
        abort();
    if (reading)
        longjmp(refusal, 1);
    __real_exit(status);
}
// NOLINTEND(bugprone-reserved-identifier)

// Goes as far as the results, on a small grid.
static void read_ini_file(const char *path) {
    static Description description;
    char *text = read_text_file(path, LARGEST_FILE);
    describe(&description, path, text);
    free(text);
    const HeatRequest request = {.cells = {12, 8, dimensions_of(&description) == 3 ? 3 : 0},
                                 .fixes_grid = true};
    const Size size = heat_size(&description, &request);
    if (size.nx * size_rows(size) > MOST_FUZZED_CELLS)
        return;
    Heat *heat = heat_create(&description, &request);
    Field T = heat_start(heat);
    Readings *values = readings_create();
    read_values(values, heat->own.body, T);
    readings_free(values);
    field_free(&T);
    heat_free(heat);
}

static void read_csv_file(const char *path) {
    Field field = read_csv(path, 1);
    field_sum(field);
    field_free(&field);
}

static void read_npy_file(const char *path) {
    const Size size = read_npy_size(path, PLATE_OR_VOLUME);
    Field field = field_of_size(size);
    read_npy_into(field, path, NULL);
    field_free(&field);
}

static void read_file(const char *path) {
    const char *name = getenv("RELAX_READER");
    if (!name)
        abort();
    (*name == 'i' ? read_ini_file : *name == 'c' ? read_csv_file : read_npy_file)(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "input-%ld", (long)getpid());
    FILE *file = fopen(path, "wb");
    if (!file)
        abort();
    const int descriptor = fileno(file);
    fwrite(data, 1, size, file);
    fclose(file);

    reading = true;
    if (setjmp(refusal) == 0)
        read_file(path);
    reading = false;
    blame(NULL, 0);
    close(descriptor); // a reader that gave up left its file open
    return 0;
}
