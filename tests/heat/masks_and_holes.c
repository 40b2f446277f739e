// Regions from pictures and labels, and the pieces of a solid that holes cut off.
#include "tests/heat/programs.h"

#define SQUARE "[domain]\nwidth = 1\nheight = 1\n"
#define SLAB "[left]\ntemperature = 1\n[right]\ntemperature = 0\n"

static Outcome run_on(const char *text) {
    return attempt(text, "--tol 1e-12");
}

// Each is meant to put the left half in the region.
static const struct {
    const char *picture, *label, *message;
} masks[] = {
    {"0 8 0 127 128", "", NULL},
    {"0 1 1 0 1", "", NULL},
    {"0 16 1 0 65535", "", NULL},
    {"2 8 0 0,170,0 255,255,0", "", NULL},
    {"6 8 1 0,0,0,199 0,0,0,0", "", NULL},
    {"3 2 0 1 2", "", NULL},
    {"0 8 0 1 0", "label = 1", NULL},
    {"0 2 1 2 3", "label = 2", NULL},
    {"0 16 1 300 44", "label = 300", NULL},
    {"3 4 0 2 1", "label = 2", NULL},
    {"2 8 0 7,7,7 0,0,0", "label = 7", NULL},
    {"0 8 0 1 0", "", "as in label = 1"},
    {"0 16 0 1 2", "", "as in label = 1"},
    {"0 8 0 255 0", "label = 1", "run from 0 to 255"},
    {"2 8 0 1,2,3 0,0,0", "label = 1", "it has colours"},
};

#define MASKED                                                                                     \
    SQUARE "cells = %d\nconductivity = 1\n" SLAB                                                   \
           "[probe middle]\nx = 0.5\ny = 0.5\n[region r]\nconductivity = 3\nmask = "

TEST_EACH_ON_BOTH(masks, masks_and_holes, any_kind_of_png_is_read_or_explained, n) {
    expect_status(shell("python3 \"$ROOT\"/tests/heat/make_mask.py %s", masks[*n].picture), 0);
    for (int cells = 2; cells <= 32; cells *= 4) {
        const Outcome outcome = run_on(formatted(MASKED "m.png\n%s\n", cells, masks[*n].label));
        if (masks[*n].message) {
            expect_error(outcome, 2, masks[*n].message);
            continue;
        }
        expect_near(outcome, "area.r", 0.5, 1e-15);
        expect_near(outcome, "probe.middle", 0.75, 1e-10);
    }
}

// tifffile and Pillow wrote these. The region is the upper half of the left quarter.
static const struct {
    const char *name, *label, *message;
} tiffs[] = {
    {"strips", "", NULL},
    {"tiles", "", NULL},
    {"colour", "", NULL},
    {"colour-tiles", "", NULL},
    {"white-is-zero", "", NULL},
    {"palette", "", NULL},
    {"palette", "label = 1", NULL},
    {"labels", "label = -3", NULL},
    {"labels", "", "as in label = 1"},
    {"colour", "label = 1", "it has colours"},
    {"stack", "", "stack of pages"},
};

TEST_EACH_ON_BOTH(tiffs, masks_and_holes, any_kind_of_tiff_is_read_or_explained, n) {
    expect_status(shell("cp \"$ROOT\"/tests/heat/problems/%s.tif m.tif", tiffs[*n].name), 0);
    const Outcome outcome =
        run_on(formatted(MASKED "m.tif\n%s\nsource = x + 10 * y\n", 8, tiffs[*n].label));
    if (tiffs[*n].message)
        expect_error(outcome, 2, tiffs[*n].message);
    else
        expect_near(outcome, "source", (0.125 + 7.5) / 8, 1e-12);
}

TEST_ON_BOTH(masks_and_holes, slow_a_large_mask_on_a_small_grid_takes_little_memory) {
    expect_status(shell("python3 \"$ROOT\"/tests/heat/make_mask.py 0 1 0 0 1 16384"), 0);
    write_text(scratch("p.ini"), formatted(MASKED "m.png\n", 4));
    const char *limit = on_gpu() ? "" : "ulimit -d 400000; RELAX_THREADS=1";
    expect_near(shell("%s $HEAT p.ini --json", limit), "area.r", 0.5, 0);
}

TEST_ON_BOTH(masks_and_holes, labels_may_come_from_an_array) {
    expect_status(
        shell("chapter01/run --size 4 --borders 5,5,5,0 --initial 0 --iterations 1 --output m.npy"),
        0);
    expect_near(run_on(formatted(MASKED "m.npy\nlabel = 5\n", 8)), "area.r", 10.0 / 16, 1e-15);
}

// Only the lowest row, a fifth of the height, joins the two sides. Two pieces float above it.
#define POROUS SQUARE "cells = 5\nconductivity = k.csv\n"
static const char PORES[] = "2,2,2,2,2\n0,0,0,0,0\n0,1,1,0,0\n0,1,0,1,0\n0,0,0,0,0\n";

TEST_ON_BOTH(masks_and_holes, islands_are_refused_or_dropped_and_counted) {
    write_text(scratch("k.csv"), PORES);
    expect_error(run_on(POROUS SLAB), 2, "islands = drop");
    const Outcome dropped = run_on(POROUS "islands = drop\n" SLAB);
    expect_near(dropped, "heat_flow.left", 0.4, 1e-10);
    expect_near(dropped, "islands", 2, 0);
    expect_status(shell("$HEAT p.ini --output t.csv"), 0);
    cr_expect_eq(occurrences(read_text(scratch("t.csv")), "nan"), 20);
}

TEST_ON_BOTH(masks_and_holes, a_heated_island_is_never_dropped) {
    write_text(scratch("k.csv"), PORES);
    expect_error(run_on(POROUS "islands = drop\nsource = x > 0.6\n" SLAB), 2, "It is heated");
    expect_near(run_on(POROUS "islands = drop\nsource = y < 0.4\n" SLAB), "source", 0.2, 1e-15);
}
