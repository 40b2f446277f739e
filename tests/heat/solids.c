// Chapter 23 on steady files: chapter 16's own, and those in three dimensions.
#include "common/harness/base/real.h"
#include "common/harness/formats/npy.h"
#include "tests/heat/programs.h"

#define BLOCK "[domain]\nwidth = 1\nheight = 2\ndepth = 3\ncells = 4 x 5 x 6\nconductivity = 2\n"
#define ALONG_Z "[front]\ntemperature = 0\n[back]\ntemperature = 6\n"

static const char *const plates[] = {
    "bare-pipe",  "board", "chip",        "heat-sink",   "nafems-t4", "roof",
    "round-pipe", "stud",  "square-pipe", "sunlit-wall", "wall",
};

TEST_EACH(plates, solids, slow_chapter_16s_examples_balance_and_agree_with_it, n) {
    const char *command = "/run --json --no-check " EXAMPLES_16;
    const Outcome theirs = shell("chapter16%s%s.ini", command, plates[*n]),
                  ours = shell("chapter23%s%s.ini", command, plates[*n]);
    expect_status(theirs, 0);
    expect_status(ours, 0);
    cr_expect_str_empty(ours.err);
    const double range = number(theirs, "max") - number(theirs, "min");
    double flows = 0;
    const char *name = NULL;
    json_t *values = member(theirs, "values"), *value = NULL;
    cr_expect_eq(json_object_size(member(ours, "values")), json_object_size(values));
    json_object_foreach(values, name, value) {
        const double wanted = json_number_value(value);
        flows += strstr(name, "heat_flow") ? fabs(wanted) : 0;
        if (json_is_number(value) && strcmp(name, "imbalance") != 0)
            expect_near(ours, name, wanted,
                        strstr(name, "heat_flow") ? 1e-4 * fabs(wanted) + 1e-12 : 1e-5 * range);
    }
    expect_near(ours, "imbalance", 0, 1e-6 * flows);
}

Test(solids, slow_the_balcony_meets_iso_10211) {
    const Outcome outcome = shell(RUN EXAMPLES_23 "balcony.ini");
    cr_expect_str_empty(outcome.err);
    expect_near(outcome, "heat_flow.alpha", 46.09, 0.4609);
    expect_near(outcome, "heat_flow.beta", 13.89, 0.1389);
    expect_near(outcome, "heat_flow.outside", -59.98, 0.5998);
    expect_near(outcome, "surface.alpha.min", 11.32, 0.1);
    expect_near(outcome, "surface.beta.min", 11.11, 0.1);
}

Test(solids, layers_along_z_add_in_series_wherever_their_faces_fall) {
    const Outcome outcome = solve(
        BLOCK
        "z0 = -1\nz_lines = 0.1\n" ALONG_Z
        "[region r]\nwhere = z < 0.1\nconductivity_z = 0.5\n[probe p]\nx = 1\ny = 0.3\nz = 0.1\n",
        "");
    const double flux = 6 / (1.1 / 0.5 + 1.9 / 2);
    expect_near(outcome, "heat_flow.back", 2 * flux, 1e-6);
    expect_near(outcome, "probe.p", flux * 1.1 / 0.5, 1e-6);
    expect_near(outcome, "volume.r", 2.2, 1e-12);
}

// An eighth of a ball that makes 1 W/m^3. Its surface is r / (3 h) above the air.
Test(solids, a_smooth_ball_has_its_true_area) {
    const char *ball = "[domain]\nwidth = 1.1\nheight = 1.1\ndepth = 1.1\ncells = 33\nconductivity "
                       "= 10\nsource = 1\n"
                       "[region air]\nwhere = x^2 + y^2 + z^2 > 1\nh = 0.1\nambient = 0\n";
    const Outcome outcome = solve(ball, "--size 33");
    expect_near(outcome, "surface.air.mean", 10.0 / 3, 0.02);
    expect_near(outcome, "source", PI / 6, 0.005);
}

// The value is from a direct solve of the same voxels, with SciPy.
Test(solids, the_foam_has_its_known_conductivity) {
    const Outcome outcome = shell(RUN EXAMPLES_23 "foam.ini --output t.npy");
    cr_expect_str_empty(outcome.err);
    expect_near(outcome, "heat_flow.left", 0.2409472, 1e-6);
    expect_near(outcome, "islands", 12, 0);
    cr_expect_eq(read_npy_size(scratch("t.npy"), PLATE_OR_VOLUME).nz, 40);
}

// Its two pages differ, and the first is the front.
Test(solids, a_tiff_stack_is_a_mask) {
    expect_status(shell("cp \"$ROOT\"/tests/heat/problems/layers.tif ."), 0);
    const Outcome outcome =
        solve(BLOCK ALONG_Z "[region r]\nmask = layers.tif\nlabel = 7\nconductivity = 1\n[probe "
                            "p]\nx = 0\ny = 0\nz = 1.5\n",
              "");
    expect_near(outcome, "volume.r", 3, 1e-12);
    expect_near(outcome, "probe.p", 4, 1e-6);
}

Test(solids, a_region_too_thin_for_the_cells_still_resists) {
    const char *text =
        BLOCK ALONG_Z "[region film]\nwhere = abs(z - 1.3) < 0.1\nconductivity = 1e-3\n";
    expect_exact(solve(text, ""), "heat_flow.back", 2 * 6 / (2.8 / 2 + 200), 1e-3);
}

Test(solids, a_slice_is_chosen_by_index_or_in_metres) {
    solve(BLOCK ALONG_Z, "--slice z=1.2m --output a.svg");
    solve(BLOCK ALONG_Z, "--slice z=2 --output b.svg");
    solve(BLOCK ALONG_Z, "--slice x --output c.svg");
    expect_status(shell("cmp a.svg b.svg && ! cmp -s a.svg c.svg"), 0);
}

Test(solids, only_a_large_vtk_is_binary) {
    solve(BLOCK ALONG_Z, "--output small.vtk");
    solve(BLOCK ALONG_Z, "--size 50 --output large.vtk");
    cr_expect_str_eq(shell("sed -n 3p small.vtk; sed -n 3p large.vtk").out, "ASCII\nBINARY\n");
}

static const struct {
    const char *text, *flags, *message;
} refusals[] = {
    {BLOCK "geometry = axisymmetric\n" ALONG_Z, "", "axisymmetric"},
    {BLOCK, "", "nothing determines"},
    {BLOCK ALONG_Z, "--size 4x4", "--size"},
    {BLOCK ALONG_Z, "--size 2000", "cells"},
    {BLOCK ALONG_Z, "--slice z=4m", "from 0 to 3"},
    {BLOCK ALONG_Z "[probe p]\nx = 0\ny = 0\n", "", "z"},
    {BLOCK ALONG_Z "[probe p]\nx = 0\ny = 0\nz = 4\n", "", "outside"},
    {"[domain]\nwidth = 1\nheight = 1\ncells = 4\nconductivity = 1\n" ALONG_Z, "", "depth"},
    {"[domain]\nwidth = 1\nheight = 1\ncells = 4 x 4 x 4\nconductivity = 1\n", "", "depth"},
    {"[domain]\nwidth = 1\nheight = 1\ncells = 4\nconductivity = 1 + z\n", "", "depth"},
};

TEST_EACH(refusals, solids, a_mistake_is_named, n) {
    expect_error(attempt(refusals[*n].text, refusals[*n].flags), 2, refusals[*n].message);
}
