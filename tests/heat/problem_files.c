// Problem files as people save them, and as they get them wrong.
#include "common/harness/formats/sheet.h"
#include "tests/heat/programs.h"

// With the conductivities 1.5 and 0.5 in its two columns, 0.75 flows through the slab.
#define GRID "[domain]\nwidth = 2\nheight = 2\ncells = 2 x 3\n"
#define SLAB "[left]\ntemperature = 1\n[right]\ntemperature = 0\n"
#define PLAIN GRID "conductivity = 1\n[left]\ntemperature = 1\n"
#define LAYERS "conductivity = x < 1 ? 1.5 : 0.5\n"

static const char *const spellings[] = {
    GRID LAYERS SLAB,
    SLAB GRID LAYERS,
    "\xef\xbb\xbf[Domain]\r\nWidth=2\r\nHEIGHT : 2\r\nCells = 2X3\r\nConductivity = X < 1 ? 1.5 : "
    "0.5\r\n[LEFT]\r\ntemperature=1\r\n[ right ]\r\ntemperature=0",
    "[domain]\rwidth = 2\rheight = 2\rcells = 2 \xc3\x97 3\r" LAYERS SLAB,
    "  [domain] ; caf\xe9\n    width = 2;m\n\theight = 2 # m\n\n    cells = \"2 x 3\"\n   "
    " " LAYERS SLAB "[top]\n",
    GRID "conductivity = 0,5\n" SLAB "[region a]\nwhere = x < 1\nconductivity = 1,5\nvoid = no\n",
    GRID "conductivity = 0.5 +\n  (x < 1)\n  ; a remark\n  * sin(_pi / 2) \\\n  * 1\n" SLAB,
    GRID LAYERS SLAB "[region a]\nwhere = y < 1\nsource = 0\n",
};

TEST_EACH_ON_BOTH(spellings, problem_files, give_one_result_however_they_are_typed, n) {
    const Outcome outcome = attempt(spellings[*n], "");
    expect_status(outcome, 0);
    expect_near(outcome, "heat_flow.left", 0.75, 1e-7);
}

TEST_ON_BOTH(problem_files, a_long_formula_is_read_to_its_end) {
    for (int gap = 170; gap < 200; gap += 3)
        expect_near(
            solve(formatted(GRID "conductivity = 0.5%*s+ (x < 1)%300s* 1\n" SLAB, gap, "", ""), ""),
            "heat_flow.left", 0.75, 1e-7);
}

TEST_ON_BOTH(problem_files, arrays_and_masks_are_the_right_way_up_and_beside_their_file) {
    shell("mkdir 'a b'");
    const Mesh mesh = mesh_of(axis_of_spacing(2, 0, 1), axis_of_spacing(3, 0, 1), (Axis){0});
    Scene scene = {.sheet = {.field = field_create(2, 3), .mesh = mesh}};
    scene.view.shade = scene.sheet.field;
    AT(scene.view.shade, 0, 0) = 1; // the lower left cell is heated, and is the only bright one
    FILE *array = fopen(scratch("a b/q.npy"), "wb"), *mask = fopen(scratch("a b/m.png"), "wb");
    cr_assert(array && mask);
    write_npy(array, &scene.sheet), write_png(mask, &scene);
    fclose(array), fclose(mask);
    write_text(scratch("a b/p.ini"),
               GRID "conductivity = 1\nsource = q.npy\n[region rest]\nmask = m.png\ntemperature = "
                    "0\n[probe low]\nx = 0.5\ny = 0.3\n");

    const Outcome outcome = shell("$HEAT 'a b/p.ini' --size 4x9 --json");
    expect_near(outcome, "heat_flow.rest", -2.0 / 3, 1e-7);
    cr_expect_gt(number(outcome, "probe.low"), 0.05);
    expect_error(shell("$HEAT 'a b/p.ini' --size 5"), 2, "whole multiple");
}

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"", "p.ini: there is no [domain]"},
    {"width = 1\n", "p.ini:1: 'width' comes before any section"},
    {GRID SLAB, "p.ini:1: this section needs a value for conductivity"},
    {GRID "conductivty = 1\n",
     "p.ini:5: 'conductivty' is not a key of [domain]; the nearest is 'conductivity'"},
    {PLAIN "[botom]\n", "p.ini:8: 'botom' is not a section; the nearest is 'bottom'"},
    {PLAIN "[top] temperature = 3\n", "p.ini:8: a section's heading stands alone"},
    {PLAIN "[top]\ntemperature 3\n", "p.ini:9: 'temperature 3' is neither"},
    {PLAIN "[top]\ntemperature =\n", "p.ini:9: temperature has no value"},
    {PLAIN "temperature = 2\n", "p.ini:8: temperature was already given on line 7"},
    {PLAIN "[left]\n", "p.ini:8: [left] was already given on line 6"},
    {PLAIN "flux = 2\n", "p.ini:8: temperature and flux are two conditions on left"},
    {PLAIN "[top]\nh = 2\n", "p.ini:8: this section needs a value for ambient"},
    {PLAIN "[top]\nh = -2\nambient = 0\n", "p.ini:9: h is -2"},
    {GRID "conductivity = 0\n" SLAB, "p.ini:5: the conductivity is 0"},
    {GRID "conductivity = 1 - x\n" SLAB, "p.ini:5: the conductivity is -0.5"},
    {GRID "conductivity = sqrt(x - 1)\n" SLAB, "p.ini:5: conductivity is nan at x = 0.5"},
    {GRID "conductivity = 52 W/mK\n" SLAB, "p.ini:5: cannot read conductivity"},
    {GRID "conductivity = 1,200\n" SLAB, "p.ini:5: the comma in 1,200"},
    {GRID "conductivity = 1 + 0,5 * x\n" SLAB, "p.ini:5: '1 + 0,5 * x' has a comma"},
    {GRID "conductivity = max(x, 0,5)\n" SLAB, "has a comma"},
    {GRID "conductivity = k.npy\n" SLAB, "p.ini:5: cannot read k.npy"},
    {GRID "conductivity = k.xlsx\n" SLAB, "p.ini:5: conductivity cannot be read from a .xlsx file"},
    {GRID "conductivity = k.npz\n" SLAB, "numpy.save"},
    {GRID "conductivity = 1 + 0.01 * T\n" SLAB, "temperature"},
    {PLAIN "[right]\nperiodic = true\n", "p.ini:9: problem files do not offer periodic edges"},
    {GRID "conductivity = 5, 1\n" SLAB, "p.ini:5: conductivity takes one value; for one in each"},
    {GRID "conductivity_x = 5\n" SLAB, "conductivity_y"},
    {GRID "x_lines = 1, 2.5\nconductivity = 1\n" SLAB, "p.ini:5: x_lines has 2.5, and the domain"},
    {GRID "x_lines = 0,5\nconductivity = 1\n" SLAB, "p.ini:5: write x_lines with decimal points"},
    {GRID "y_lines = 0.5 1\nconductivity = 1\n" SLAB, "p.ini:5: "},
    {PLAIN "[top]\nflux = 1\npower = 1\n", "two conditions on top"},
    {PLAIN "[region a]\nwhere = x < 1\nsource = 1\npower = 1\n", "two conditions on a"},
    {PLAIN "[region a]\nwhere = x < 1\nsource = 1\nsurface = smooth\n", "surface is for a fluid"},
    {PLAIN "[region a]\nwhere = x > 1\nh = 1\nambient = 0\nsurface = smoth\n", "is 'smooth'"},
    {PLAIN "[region a]\nwhere = x < 1\nlabel = 1\nsource = 1\n", "needs a mask"},
    {PLAIN "[region a]\nmask = m.npy\nsource = 1\n", "as in label = 1"},
    {PLAIN "[top]\ntemperature = 1\nflux = 1\nh = 1\nambient = 0\n", "two conditions on top"},
    {PLAIN "[region a]\nwhere = 0.2 < x < 1\nsource = 1\n",
     "p.ini:9: '0.2 < x < 1' has two comparisons"},
    {PLAIN "[region a]\nwhere = x = 0.5\nsource = 1\n", "p.ini:9: 'x = 0.5' has a single ="},
    {PLAIN "[region a]\nwhere = x - 1\nsource = 1\n", "p.ini:9: where must be true or false"},
    {PLAIN "[top]\nflux = log(100)\n", "p.ini:9: log could mean"},
    {PLAIN "[top]\nflux = 1\n-5\n", "p.ini:10: '-5' is neither"},
    {PLAIN "[top]\nflux = 2 \xe2\x88\x92 x\n", "p.ini:9: what follows '2 ' is not plain ASCII"},
    {PLAIN "[region a]\nwhere = x > 20\nsource = 1\n", "p.ini:8: region a is empty"},
    {PLAIN "[region a]\nwhere = x > 1\n", "p.ini:8: region a needs a conductivity"},
    {PLAIN "[region a]\nsource = 1\n", "p.ini:8: region a needs either where or mask"},
    {PLAIN "[region a]\nmask = p.ini\nsource = 1\n", "p.ini:9: cannot read p.ini"},
    {PLAIN "[region top]\n", "p.ini:8: the name 'top' is taken"},
    {PLAIN "[region W\xe4rme]\n", "p.ini:8: this name is not in UTF-8"},
    {PLAIN "[probe a]\nx = 2.01\ny = 0\n", "p.ini:8: probe a, at x = 2.01, is outside"},
    {PLAIN "[probe a]\nx = 2\ny = 0\n[region v]\nwhere = x > 1\nvoid = true\n",
     "p.ini:8: probe a lies in a void"},
    {GRID "conductivity = 1\n[top]\nflux = 1\n", "p.ini: nothing determines the temperature:"},
    {GRID "conductivity = 1\n[bottom]\ntemperature = 1\n[region v]\nwhere = abs(y - 1) < 0.1\nvoid "
          "= true\n",
     "nothing determines the temperature of the piece at"},
    {PLAIN "[region v]\nwhere = 1\nvoid = true\n", "no solid cell"},
    {GRID "geometry = axisymmetric\nconductivity = 1\n" SLAB, "p.ini:7: the left edge is the axis"},
    {"[domain]\nwidth = -1\nheight = 1\nconductivity = 1\ncells = 2\n", "p.ini:2: width is -1"},
    {"[domain]\nwidth = 1\nheight = 1\nconductivity = 1\ncells = 1e3\n",
     "p.ini:5: cells = 1e3 is not"},
    {"[domain]\nwidth = 1\nheight = 1\nconductivity = 1\ncells = 99999 x 99999\n",
     "over the limit"},
};

TEST_EACH_ON_BOTH(mistakes, problem_files, a_mistake_is_named_with_its_line, n) {
    expect_error(attempt(mistakes[*n].text, ""), 2, mistakes[*n].message);
}

TEST_ON_BOTH(problem_files, endless_and_binary_files_are_refused) {
    expect_error(shell("$HEAT /dev/zero"), 2, "over the limit of 1 MB");
    expect_error(shell("printf '\\377\\376[\\0' > p.ini; $HEAT p.ini"), 2, "save it as UTF-8");
    expect_error(shell("$HEAT a.ini b.ini"), 2, "second file");
}

TEST_ON_BOTH(problem_files, names_stay_plain_text) {
    write_text(scratch("p.ini"), PLAIN "[probe =W\xc3\xa4rme \"%s\" \\n]\nx = 0\ny = 0\n");
    cr_expect(
        json_is_number(member(shell("$HEAT p.ini --json"), "probe.=W\xc3\xa4rme \"%s\" \\n")));
}
