// Three dimensions: the problem box, and what flags and files make of z.
#include "common/harness/formats/npy.h"
#include "tests/support/answers.h"

static const char *const variants[] = {"plain", "marching", "blocked", "blocked --depth 3"};

TEST_EACH(variants, volumes, the_centre_of_a_cube_is_the_mean_of_its_faces, n) {
    const Outcome outcome =
        shell("chapter21/run --size 7 --faces 1,2,4,8,16,32 --tol 1e-12 --json --variant %s",
              variants[*n]);
    expect_status(outcome, 0);
    expect_near(outcome, "centre", 63.0 / 6, 1e-10);
    expect_near(outcome, "iterations",
                number(shell("chapter21/run --size 7 --faces 1,2,4,8,16,32 --tol 1e-12 --json "
                             "--variant plain"),
                       "iterations"),
                0);
}

// After one sweep, each inner point has a sixth of the faces that it touches.
#define SMALL "chapter21/run --size 5x4x3 --faces 6,12,24,48,96,192 --iterations 1"

Test(volumes, npy_has_planes_first) {
    expect_status(shell(SMALL " --output a.npy"), 0);
    cr_expect(strstr(read_text(scratch("a.npy")) + 10, "'shape': (3, 4, 5)"));
    const Field T = field_of_size(read_npy_size(scratch("a.npy"), VOLUME_ONLY));
    read_npy_into(T, scratch("a.npy"), NULL);
    const double middle_plane[2][3] = {{54, 50, 58}, {53, 49, 57}};
    for (size_t j = 0; j < 2; j++)
        for (size_t i = 0; i < 3; i++)
            cr_expect_float_eq(AT(T, 4 + 1 + j, 1 + i), middle_plane[j][i], 1e-13);
}

Test(volumes, a_restart_continues_exactly) {
    expect_status(
        shell("chapter21/run --size 9x6x7 --iterations 7 --output a.npy && "
              "chapter21/run --initial a.npy --iterations 6 --output a.npy && "
              "chapter21/run --size 9x6x7 --iterations 13 --output b.npy && cmp a.npy b.npy"),
        0);
    expect_error(shell("chapter21/run --initial a.npy --size 7x6x9"), 2, "which is --size 9x6x7");
}

Test(volumes, a_plate_and_a_volume_are_not_mistaken_for_each_other) {
    expect_status(shell(SMALL " --output volume.npy && chapter01/run --size 5 --output plate.npy"),
                  0);
    expect_error(shell("chapter21/run --initial plate.npy"), 2, "dimensions");
    expect_error(shell("chapter01/run --initial volume.npy"), 2, "dimensions");
}

Test(volumes, vtk_holds_the_whole_volume) {
    expect_status(shell(SMALL " --output a.vtk"), 0);
    const char *text = read_text(scratch("a.vtk"));
    cr_expect(strstr(text, "DIMENSIONS 5 4 3\n"));
    cr_expect(strstr(text, "SPACING 0.25 0.25 0.25\n"));
    cr_expect(strstr(text, "POINT_DATA 60\n"));
}

// The faces at x = 0, y = 0 and z = 0 are at 24, 12 and 96.
Test(volumes, a_picture_is_of_the_chosen_slice) {
    expect_printed(shell(SMALL), "The slice z = 1:");
    const Outcome outcome = shell(SMALL " --slice x=0 --output a.svg");
    expect_printed(outcome, "The slice x = 0:");
    expect_printed(outcome, "@ is 108"); // where that face meets the back
    const char *svg = read_text(scratch("a.svg"));
    cr_expect(strstr(svg, ">y<") && strstr(svg, ">z<") && !strstr(svg, ">x<"));
}

static const struct {
    const char *flags;
    int status;
    const char *message;
} refusals[] = {
    {"--size 9x9", 2, "one side or three"},
    {"--size 9x9x2", 2, "at least 3"},
    {"--size 9x9x9x9", 2, "three of them"},
    {"--size 100000", 3, "use a smaller --size"},
    {"--size 1073741824", 3, "use a smaller --size"},
    {"--variant plain --block 1x1x65", 2, "at most 64 threads deep"},
    {"--variant plain --block 16x16x8", 2, "2048 threads"},
    {"--slice w", 2, "not x, y or z"},
    {"--slice ''", 2, "--slice"},
    {"--slice z=17", 2, "0 to 16"},
    {"--faces 1,2,3", 2, "--faces"},
    {"--depth 5", 2, "1 to 4"},
};

TEST_EACH(refusals, volumes, bad_input_is_named, n) {
    expect_error(shell("chapter21/run %s", refusals[*n].flags), refusals[*n].status,
                 refusals[*n].message);
}
