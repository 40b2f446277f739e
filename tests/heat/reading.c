// Tables, pictures and stacks, as other programs save them. Each is read rightly, or refused.
#include "tests/heat/programs.h"

#define SLAB "[left]\ntemperature = 1\n[right]\ntemperature = 0\n"

static Outcome run_on(const char *text) {
    return attempt(text, "");
}

// With the conductivities 1.5 and 0.5 in its two columns, 0.75 flows through the slab.
static const struct {
    const char *text, *message;
} arrays[] = {
    {"1.5,0.5\n1.5,0.5\n1.5,0.5\n", NULL},
    {"\xef\xbb\xbf"
     "1,5;0,5\r\n1,5;0,5\r\n1,5;0,5\r\n;\r\n",
     NULL},
    {"sep=;\n1.500;0.500;\n1.500;0.500;\n1.500;0.500;", NULL},
    {"\"1,5\",\"0,5\"\r\"1,5\", \"0,5\"\r\"1,5\",\"5,0E-01\"\r", NULL},
    {"1.5\t.5\n1.5\t.5\n1.5\t.5\n\n", NULL},
    {"# k, by rows; W/mK\n1.5e+00 5.0e-01\n1.5e+00 5.0e-01\n1.5e+00 5.0e-01\n", NULL},
    {"   1.5000000e+00   5.0000000e-01\r\n   1.5   0.5 \r\n   1.5   0.5\r\n", NULL},
    {"1,5 0,5\n1,5 0,5\n1,5  0,5\n", NULL},
    {"a,b\n1.5,0.5\n1.5,0.5\n1.5,0.5\n", NULL},
    {"Conductivity; W/mK, at 20 C\n\n1.5,0.5\n1.5,0.5\n1.5,0.5\n", NULL},
    {"1.5x,0.5\n1.5,0.5\n1.5,0.5\n1.5,0.5\n", "k.csv:1: column 1 has '1.5x'"},
    {"1.5,0.5\n,0.5\n1.5,0.5\n", "k.csv:2: column 1 is empty"},
    {"1.5,0.5\n1.5\n1.5,0.5\n", "k.csv:2: this row has 1 number, and the first, on line 1, has 2"},
    {"1.5,1.5,1.5\n0.5,0.5,0.5\n", "p.ini:5: k.csv has 2 rows of 3 values"},
    {"1.500;0,5\n1;1\n1;1\n", "k.csv:1: the point in '1.500' could mark decimals or thousands"},
    {"1;1\n1.500;1\n1;1\n", "k.csv:2: the point in '1.500' could mark"},
    {"1,1\n1,nan\n1,1\n", "k.csv:2: column 2 has 'nan'"},
    {"1,1\n1,-1\n1,1\n", "p.ini:5: the conductivity is -1 at x = 1.5, y = 1"},
    {",0,1\n0,1.5,0.5\n1,1.5,0.5\n2,1.5,0.5\n", "header=False and index=False"},
    {"0,1\n1.5,0.5\n1.5,0.5\n1.5,0.5\n", "header=False and index=False"},
    {"#DIV/0!,1\n1,1\n1,1\n", "k.csv:1: column 1 has '#DIV/0!'"},
    {"", "no numbers"},
    {"Only a title\n", "no numbers"},
};

TEST_EACH_ON_BOTH(arrays, reading, a_spreadsheets_array_is_read_or_explained, n) {
    write_text(scratch("k.csv"), arrays[*n].text);
    const Outcome outcome =
        run_on("[domain]\nwidth = 2\nheight = 2\ncells = 2 x 3\nconductivity = k.csv\n" SLAB);
    if (arrays[*n].message)
        expect_error(outcome, 2, arrays[*n].message);
    else
        expect_near(outcome, "heat_flow.left", 0.75, 1e-7);
}

// Sources in two cells of unit area, one above the other.
static const struct {
    const char *text;
    double sum;
    const char *message;
} columns[] = {
    {"1,5\n0,25\n", 1.75, NULL},
    {"2\n0,25\n", 2.25, NULL},
    {"Source, in W/m3\n1,500\n0,25\n", 1.75, NULL},
    {"1,200.5\n2,000\n", 3200.5, NULL},
    {"1.200,5\n2.000\n", 3200.5, NULL},
    {"5\n1,200\n", 0, "q.csv:2: the comma in '1,200' could mark decimals or thousands"},
    {"l.5\n1\n2\n", 0, "q.csv:1: column 1 has 'l.5'"},
    {"1.5,0.5\n1.5,0.5\n", 0, "has 2 rows of 2 values"},
};

TEST_EACH_ON_BOTH(columns, reading, a_single_column_may_have_commas_in_its_numbers, n) {
    write_text(scratch("q.csv"), columns[*n].text);
    const Outcome outcome = run_on(
        "[domain]\nwidth = 1\nheight = 2\ncells = 1 x 2\nconductivity = 1\nsource = q.csv\n" SLAB);
    if (columns[*n].message)
        expect_error(outcome, 2, columns[*n].message);
    else
        expect_near(outcome, "source", columns[*n].sum, 1e-9);
}

// Each holds the same two rows.
static const char *const good_tables[] = {
    "0,20\n3600,1200.5\n",
    "time,T\n0,20\n3600,1200.5\n",
    "Furnace; run 3\n\n\"Time, s\",T1\n(s),(\302\260C)\n0,20\n3600,1200.5\n",
    "2024 weather,\n,\n\"Time\n(s)\",\"T\n(C)\"\n0,20\n# a gap\n3600,1200.5\n,\n",
    "Run 3 of 5\n----------\nt T\n0 20\n3600 1200,5\n",
    "Exported 2024-01-31 12:00\nZeit;W\xc3\xa4rme\n0;20\n3600;1200,5\n",
    "0,20\n\"3,600\",\"1,200.5\"\n",
    "0,20\n\"3,600\",1200.5\n",
    "0;20\n3.600;1.200,5\n",
    "0;20\n3,600;1,200.5\n",
    "0 20\n3,600 1,200.50\n",
    "0\t20\n3 600\t1 200,5\n",
    "0;20\n3\302\240600;1\342\200\257200,5\n",
    "0;20\n3'600;1'200.5\n",
    "0.000\t20.000\n3600.000\t1200.500\n",
    "0, 20\n3600, 1200.5\n",
};

static const struct {
    const char *text, *message;
} bad_tables[] = {
    {"O,20\n1,30\n", "t.csv:1: column 1 has 'O'"},
    {"O,2O\n1,30\n", "t.csv:1: column 1 has 'O'"},
    {"time,T\n0,2O\n1,30\n", "t.csv:2: column 2 has '2O'"},
    {"0 seconds,20 degrees\n1,30\n", "t.csv:1: column 1 has '0 seconds'"},
    {"start,20\n1,30\n", "start it with # and a space"},
    {"\xef\xbc\x90,\xef\xbc\x92\n1,30\n", "t.csv:1: column 1 has"},
    {"start 20\n1 30\n", "t.csv:1: column 1 has 'start'"},
    {"0,20,initial\n1,30\n", "t.csv:1: column 3 has 'initial', and each row must have 2"},
    {"0\t20\n3.600\t30\n", "t.csv:2: the point in '3.600' could mark decimals or thousands"},
    {"0 20\n1,30\n", "t.csv:1: column 1 has '0 20'"},
    {"0,\n1,30\n", "t.csv:1: this row has 1 number"},
    {"#REF!,#REF!\n1,30\n", "t.csv:1: column 1 has '#REF!'"},
    {"0,20\ntime,T\n1,30\n", "t.csv:2: column 1 has 'time'"},
    {"0,20\n1,30,5\n", "t.csv:2: this row has 3 numbers, and each must have 2"},
    {"0,20\n\"1,200\",30\n", "t.csv:2: the comma in '1,200' could mark decimals or thousands"},
    {"0;20.5\n1;30,5\n",
     "t.csv:2: '30,5' needs a decimal comma, and an earlier number a decimal point"},
    {"0,20\n\"1,20.5\",30\n", "t.csv:2: column 1 has '1,20.5'"},
    {"0,20\n1.5.2,30\n", "t.csv:2: column 1 has '1.5.2'; each cell must be a number"},
    {"0,20\n1,1e99\n", "t.csv:2: column 2 has '1e99'; each number must be within"},
    {"date,T\n2024-01-31,20\n", "t.csv:2: column 1 has '2024-01-31', which is a date"},
    {"date,T\n2024-01-31T12:00:00Z,20\n", "give the seconds"},
    {"31.01.2024;20,5\n", "give the seconds"},
    {"1/31/24 1:00 PM,20\n", "give the seconds"},
    {"00:00 20\n00:30 21\n", "give the seconds"},
    {"month,T\nJan,20\nFeb,21\n", "t.csv:2: column 1 has 'Jan', which is a date"},
};

// The probes read the two rows.
static Outcome read_table(const char *text) {
    write_text(scratch("t.csv"), text);
    return attempt("[domain]\nwidth = 3600\nheight = 1\nconductivity = 1\n[top]\ntemperature = "
                   "table(t.csv, x)\n[probe a]\nx = 0\ny = 1\n[probe b]\nx = 3600\ny = 1\n",
                   "--size 4 --no-check");
}

TEST_EACH(good_tables, reading, a_table_of_two_columns_is_read, n) {
    const Outcome outcome = read_table(good_tables[*n]);
    expect_near(outcome, "probe.a", 20, 1e-12);
    expect_near(outcome, "probe.b", 1200.5, 1e-12);
}

TEST_EACH(bad_tables, reading, a_bad_table_is_explained, n) {
    expect_error(read_table(bad_tables[*n].text), 2, bad_tables[*n].message);
}

#define MAKE_PICTURE "python3 \"$ROOT\"/tests/heat/make_picture.py "
#define SQUARE "[domain]\nwidth = 1\nheight = 1\nconductivity = 1\n"

// The dark pixel's centre as a viewer shows it, from the lower left, in each orientation from 1.
static const struct {
    double x, y;
} centres[] = {
    {3 / 8.0, 5 / 6.0}, {5 / 8.0, 5 / 6.0}, {5 / 8.0, 1 / 6.0}, {3 / 8.0, 1 / 6.0},
    {1 / 6.0, 5 / 8.0}, {5 / 6.0, 5 / 8.0}, {5 / 6.0, 3 / 8.0}, {1 / 6.0, 3 / 8.0},
};

TEST_EACH_ON_BOTH(centres, reading, a_picture_is_turned_as_a_viewer_turns_it, n) {
    static const char *const kinds[] = {"m.png", "m.png --order '>'", "m.tif", "m.tif --colour"};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        expect_status(shell(MAKE_PICTURE "%s --orientation %zu", kinds[kind], *n + 1), 0);
        const Outcome outcome = run_on(
            formatted(SQUARE "cells = 12\n" SLAB "[region r]\nmask = %.5s\nsource = x + 10 * y\n",
                      kinds[kind]));
        expect_near(outcome, "source", (centres[*n].x + 10 * centres[*n].y) / 12, 1e-12);
    }
}

#define FOUR_PLANES "m.tif --planes 4 "
#define IMAGEJ FOUR_PLANES "--description 'ImageJ=1.54f|images=4|"
#define OME FOUR_PLANES "--description '<OME><Pixels "

static const struct {
    const char *options, *message;
} stacks[] = {
    {FOUR_PLANES, NULL},
    {FOUR_PLANES "--thumbnails", NULL},
    {IMAGEJ "slices=4'", NULL},
    {IMAGEJ "frames=4'", NULL},
    {IMAGEJ "channels=4|mode=grayscale'", NULL},
    {IMAGEJ "slices=4' --one-directory", NULL},
    {IMAGEJ "slices=4' --one-directory --order '>'", NULL},
    {FOUR_PLANES "--one-directory --description '{\"shape\": [4, 3, 4], \"truncated\": true}'",
     NULL},
    {FOUR_PLANES "--colour --description '{\"shape\": [1, 4, 3, 4, 3]}'", NULL},
    {OME "SizeC=\"3\" SizeZ=\"4\" SizeT=\"1\"/></OME>' --colour", NULL},
    {IMAGEJ "channels=2|slices=2'", "it is a hyperstack"},
    {IMAGEJ "slices=2|frames=2' --one-directory", "it is a hyperstack"},
    {OME "SizeC=\"2\" SizeZ=\"2\" SizeT=\"1\"/></OME>'", "it is a hyperstack"},
    {FOUR_PLANES "--description '{\"shape\": [2, 2, 3, 4]}'", "it is a hyperstack"},
    {IMAGEJ "channels=4|mode=composite'", "the colour channels of one picture"},
    {IMAGEJ "slices=4' --one-directory --planes 3", "ends before the last of the slices"},
    {IMAGEJ "slices=4' --one-directory --colour", "save it in grey"},
    {"m.png --animated", "it is an animation"},
    {"m.png --orientation 6 --late-exif", "some viewers turn it"},
};

TEST_EACH(stacks, reading, a_stack_is_read_whole_or_explained, n) {
    expect_status(shell(MAKE_PICTURE "%s", stacks[*n].options), 0);
    const Outcome outcome =
        run_on(formatted(SQUARE "depth = 1\ncells = 4 x 3 x 4\n" SLAB
                                "[region r]\nmask = %.5s\nsource = x + 10 * y + 100 * z\n",
                         stacks[*n].options));
    if (stacks[*n].message)
        expect_error(outcome, 2, stacks[*n].message);
    else
        expect_near(outcome, "source", (centres[0].x + 10 * centres[0].y + 100 * 3 / 8.0) / 48,
                    1e-12);
}

TEST_ON_BOTH(reading, a_flat_problem_counts_slices_but_not_thumbnails) {
    static const char flat[] = SQUARE "cells = 12\n" SLAB "[region r]\nmask = m.tif\nsource = 12\n";
    expect_status(shell(MAKE_PICTURE "m.tif --thumbnails"), 0);
    expect_near(run_on(flat), "source", 1, 1e-12);
    expect_status(shell(MAKE_PICTURE IMAGEJ "slices=4' --one-directory"), 0);
    expect_error(run_on(flat), 2, "stack of pages");
}

// The picture's region is the upper half of its left quarter, and the stack's is 63 front voxels.
Test(reading, files_from_pillow_and_tifffile_are_read_as_shown) {
    expect_status(shell("cp \"$ROOT\"/tests/heat/problems/turned-mask.png "
                        "\"$ROOT\"/tests/heat/problems/one-directory.tif ."),
                  0);
    expect_near(run_on(SQUARE "cells = 16 x 8\n" SLAB
                              "[region r]\nmask = turned-mask.png\nsource = x + 10 * y\n"),
                "source", (0.125 + 7.5) / 8, 1e-12);
    expect_near(run_on(SQUARE "depth = 1\ncells = 8\n" SLAB
                              "[region r]\nmask = one-directory.tif\nlabel = 1\nsource = z\n"),
                "source", 63.0 / 512 / 16, 1e-12);
}

TEST_ON_BOTH(reading, a_quoted_name_may_hold_what_would_start_a_comment) {
    write_text(scratch("k ;1 #2.csv"), "3\n");
    expect_near(run_on("[domain]\nwidth = 1\nheight = 1\ncells = 1\nconductivity = \"k ;1 "
                       "#2.csv\" ; k\n" SLAB),
                "heat_flow.left", 3, 1e-7);
}
