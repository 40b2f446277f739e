// What --output and --history write, and what --initial reads.
#include <stdint.h>

#include "common/harness/formats/npy.h"
#include "common/harness/formats/sheet.h"
#include "tests/support/shell.h"

// One sweep of a 4x3 grid: (4 + 0 + 1 + 0) / 4 and (4 + 0 + 2 + 0) / 4.
#define SMALL "chapter01/run --size 4x3 --borders 4,0,1,2 --iterations 1"

Test(files, csv_starts_at_the_bottom) {
    expect_status(shell(SMALL " --output 'a b.CSV'"), 0);
    cr_expect_str_eq(read_text(scratch("a b.CSV")), "0,0,0,0\n1,1.25,1.5,2\n4,4,4,4\n");
}

Test(files, npy_has_numpys_header_and_rows_first) {
    expect_status(shell(SMALL " --output a.npy"), 0);
    const char *bytes = read_text(scratch("a.npy"));
    const char header[] =
        "\x93NUMPY\x01\x00v\x00{'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }";
    const double values[] = {0, 0, 0, 0, 1, 1.25, 1.5, 2, 4, 4, 4, 4};
    cr_expect_arr_eq(bytes, header, sizeof header - 1);
    cr_expect_eq(bytes[127], '\n');
    cr_expect_arr_eq(bytes + 128, values, sizeof values);
}

Test(files, dat_gives_the_centres_of_cells_and_vtk_the_cells) {
    const Outcome outcome =
        shell("chapter05/run --size 2x1 --output a.dat --output a.vtk >/dev/null "
              "&& cut -d' ' -f1,2 a.dat && cat a.vtk");
    expect_status(outcome, 0);
    expect_printed(outcome, "# x\n0.25 0.5\n0.75 0.5\n\n# vtk DataFile Version 3.0\n");
    expect_printed(outcome, "DIMENSIONS 3 2 1\nORIGIN 0 0 0\nSPACING 0.5 1 1\nCELL_DATA 2\n"
                            "SCALARS T double 1\nLOOKUP_TABLE default\n0.16666");
}

Test(files, vtk_keeps_points_as_points) {
    expect_status(shell(SMALL " --output a.vtk"), 0);
    expect_printed(shell("cat a.vtk"), "DIMENSIONS 4 3 1\nORIGIN 0 0 0\n");
    expect_printed(shell("cat a.vtk"), "POINT_DATA 12\n");
}

Test(files, png_has_y_upward) {
    if (!png_available)
        cr_skip_test("built without libpng");
    const Outcome outcome =
        shell(SMALL " --output a.png >/dev/null && python3 \"$SCRIPTS\"/first_pixel.py a.png");
    cr_expect_str_eq(outcome.out, "(512, 384) (255, 245, 185)\n", "%s%s", outcome.out, outcome.err);
}

Test(files, history_has_a_row_for_each_test) {
    expect_status(shell(SMALL " --iterations 2 --history h.csv"), 0);
    cr_expect_str_eq(read_text(scratch("h.csv")), "iteration,residual\n1,1.5\n2,0.375\n");
}

Test(files, a_restart_continues_exactly) {
    expect_status(
        shell("chapter05/run --size 20x9 --iterations 7 --output a.npy && "
              "chapter05/run --initial a.npy --iterations 6 --output a.npy && "
              "chapter05/run --size 20x9 --iterations 13 --output b.npy && cmp a.npy b.npy"),
        0);
    expect_error(shell("chapter05/run --initial a.npy --size 9x20"), 2, "which is --size 20x9");
}

Test(files, the_seed_decides_a_random_start) {
    static const int seeds[] = {1, 1, 2};
    for (size_t n = 0; n < COUNT_OF(seeds); n++)
        expect_status(
            shell("chapter01/run --initial random --seed %d --iterations 1 --output %zu.npy",
                  seeds[n], n),
            0);
    expect_status(shell("cmp 0.npy 1.npy && ! cmp 0.npy 2.npy"), 0);
}

static const char *const outputs[] = {"a.npy", "a.png", "a.vtk", "a.csv", "a.dat"};

// A limit on file size fails a write part of the way through, as a full disk does.
TEST_EACH(outputs, files, a_full_disk_spares_the_earlier_file, n) {
    if (!png_available && strstr(outputs[*n], "png"))
        cr_skip_test("built without libpng");
    write_text(scratch(outputs[*n]), "earlier");
    const Outcome outcome =
        shell("ulimit -f 8; chapter05/run --initial random --iterations 1 --json "
              "--output %s",
              outputs[*n]);
    expect_error(outcome, 3, "free some space");
    cr_expect_str_eq(read_text(scratch(outputs[*n])), "earlier");
    cr_expect_eq(occurrences(shell("ls").out, ".tmp"), 0);
}

static const struct {
    const char *flags, *victim;
} overwrites[] = {
    {"16/run spanner.ini --size 48x18 --output spanner.png", "spanner.png"},
    {"16/run spanner.ini --size 48x18 --output here/here/spanner.png", "spanner.png"},
    {"16/run spanner.ini --size 48x18 --output hard.png", "spanner.png"},
    {"16/run spanner.ini --size 48x18 --history soft.csv", "spanner.ini"},
    {"16/run table.ini --output k.csv", "k.csv"},
    {"16/run table.ini --history k.csv", "k.csv"},
    {"13/run --problem random --source f.npy --initial f.npy --output f.npy", "f.npy"},
    {"13/run --initial f.npy --output start.csv", "f.npy"},
};

TEST_EACH(overwrites, files, no_output_replaces_an_input, n) {
    write_text(scratch("k.csv"), "1,2\n");
    write_text(scratch("table.ini"), "[domain]\nwidth = 1\nheight = 1\ncells = 2 x 1\nconductivity "
                                     "= k.csv\n[top]\ntemperature = 1\n");
    expect_status(shell("cp \"$ROOT\"/chapters/16-*/examples/spanner.* . && chapter13/run --size 9 "
                        "--output f.npy && "
                        "ln -s . here && ln spanner.png hard.png && ln -s spanner.ini soft.csv && "
                        "ln -s f.npy start.csv && cp %s before",
                        overwrites[*n].victim),
                  0);
    expect_error(shell("chapter%s", overwrites[*n].flags), 2,
                 "would replace a file that this run reads");
    expect_status(shell("cmp before %s", overwrites[*n].victim), 0);
}

Test(files, the_longest_name_is_written) {
    expect_status(shell(SMALL " --output %0251d.csv && grep 1.25 0*.csv", 0), 0);
}

Test(files, output_follows_a_symbolic_link) {
    expect_status(shell("echo >real.csv; ln -s real.csv a.csv; " SMALL " --output a.csv && "
                        "test -L a.csv && grep 1.25 real.csv"),
                  0);
}

static const char *save_npy(int version, const char *type, const char *order, const char *shape,
                            const void *values, size_t bytes) {
    const char *path = scratch("in.npy");
    const char *header =
        formatted("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", type, order, shape);
    const uint32_t length = (uint32_t)strlen(header);
    FILE *file = fopen(path, "wb");
    cr_assert(file);
    fprintf(file, "\x93NUMPY%c%c", version, 0);
    fwrite(&length, version == 1 ? 2 : 4, 1, file);
    fputs(header, file);
    fwrite(values, 1, bytes, file);
    fclose(file);
    return path;
}

static void expect_array(const char *path, double last) {
    const double wanted[] = {1, 2, 3, 4, 5, last};
    const Field field = field_create(3, 2);
    read_npy_into(field, path, NULL);
    cr_expect_arr_eq(field.values, wanted, sizeof wanted);
}

Test(files, npy_is_read_as_numpy_writes_it) {
    expect_array(save_npy(1, "<f8", "False", "(2, 3)", (double[]){1, 2, 3, 4, 5, -6}, 48), -6);
    expect_array(save_npy(2, "<f4", "False", "(2, 3)", (float[]){1, 2, 3, 4, 5, 0.5F}, 24), 0.5);
    expect_array(save_npy(1, "<i8", "True", "(2, 3)", (int64_t[]){1, 4, 2, 5, 3, -6}, 48), -6);
    expect_array(save_npy(1, "<i4", "False", "(2, 3)", (int32_t[]){1, 2, 3, 4, 5, -6}, 24), -6);
    expect_array(save_npy(1, "|u1", "False", "(2, 3)", (uint8_t[]){1, 2, 3, 4, 5, 200}, 6), 200);
    expect_array(save_npy(1, ">i2", "False", "(2, 3)", "\0\1\0\2\0\3\0\4\0\5\377\372", 12), -6);
}

static const struct {
    const char *type, *shape;
    size_t bytes;
    const char *message;
} bad_arrays[] = {
    {"<f8", "(2, 3)", 40, "truncated"},
    {"<f8", "(900000, 900000)", 48, "truncated"},
    {"<f8", "(6,)", 48, "has the shape (6,)"},
    {"<f8", "(1, 2, 3)", 48, "has the shape (1, 2, 3)"},
    {"<f8", "(0, 3)", 0, "has the shape (0, 3)"},
    {"<c16", "(1, 3)", 48, "of type '<c16'"},
    {"<f8", "(2, 3)", 48, "NaN at row 1, column 2"},
};

TEST_EACH(bad_arrays, files, a_bad_npy_is_named, n) {
    save_npy(1, bad_arrays[*n].type, "False", bad_arrays[*n].shape, (double[]){1, 2, 3, 4, 5, NAN},
             bad_arrays[*n].bytes);
    expect_error(shell("chapter05/run --initial in.npy"), 2, bad_arrays[*n].message);
}

Test(files, text_under_an_npy_name_is_named) {
    expect_error(shell("echo 1,2,3,4,5,6,7 >a.npy; chapter05/run --initial a.npy"), 2,
                 "not an .npy");
}
