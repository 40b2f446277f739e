// A libFuzzer target for each of our own readers. RELAX_READER chooses: ini, csv or npy.
// A reader refuses bad input by exiting, so the linker sends exit() here instead.
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/npy.h"
#include "common/heat/geometry/grid.h"
#include "common/heat/reader/csv.h"
#include "common/heat/reader/text.h"
#include "common/heat/time/in_time.h"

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
    cells_in(&description);
    const Size even = {12, 8, dimensions_of(&description) == 3 ? 3 : 0};
    const Size size = size_with_lines(&description, even);
    Problem problem = {.nx = size.nx, .ny = size.ny, .nz = size.nz, .rows = size_rows(size)};
    if (problem.nx * problem.rows > MOST_FUZZED_CELLS)
        return;
    lay_out(&problem, &description, even, schedule_for(&description, &(Arguments){0}, 1));
    State state = body_start(&problem);
    body_values(&problem, &state);
    state_free(&state);
    body_release(&problem);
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
