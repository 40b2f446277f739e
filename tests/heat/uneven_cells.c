// Lines, power and conductivity by direction, and what the results and files make of them.
#include "tests/heat/programs.h"

#define SQUARE "[domain]\nwidth = 1\nheight = 1\ncells = 7\n"
#define SLAB "[left]\ntemperature = 1\n[right]\ntemperature = 0\n"
// The film resists as much as all the rest, so 0.5 flows.
#define FILM                                                                                       \
    SQUARE "conductivity = 0.9999\nx_lines = 0.3001,\n 0.3\n" SLAB                                 \
           "[region film]\nwhere = x > 0.3 && x < 0.3001\nconductivity = 1e-4\n"                   \
           "[probe in]\nx = 0.30005\ny = 0.2\n[probe past]\nx = 0.9\ny = 1\n"

TEST_ON_BOTH(uneven_cells, a_film_between_lines_is_exact_on_any_grid) {
    const char *const flags[] = {"", "--size 1", "--size 90x3"};
    for (size_t f = 0; f < COUNT_OF(flags); f++) {
        const Outcome outcome = solve(FILM, flags[f]);
        expect_near(outcome, "heat_flow.left", 0.5, 1e-6);
        expect_near(outcome, "area.film", 1e-4, 1e-15);
        expect_near(outcome, "probe.in", 0.75 - 0.15 / 0.9999, 1e-6);
        expect_near(outcome, "probe.past", 0.05 / 0.9999, 1e-6);
    }
}

TEST_ON_BOTH(uneven_cells, their_error_is_of_second_order) {
    const Outcome study =
        solve(SQUARE "conductivity = 1\nx_lines = 0.2, 0.21\ny_lines = 0.95\n"
                     "[left]\ntemperature = 0\n[right]\ntemperature = 0\n"
                     "[bottom]\ntemperature = 0\n[top]\ntemperature = sin(pi * x)\n",
              "--refine 4");
    expect_near(about(study, "heat_flow.bottom"), "order", 2, 0.05);
    expect_near(about(study, "heat_flow.bottom"), "extrapolated", -2 / sinh(M_PI), 1e-6);
}

TEST_ON_BOTH(uneven_cells, power_is_kept_however_the_cells_fall) {
    const char *const geometries[] = {"planar", "axisymmetric"};
    for (size_t g = 0; g < COUNT_OF(geometries); g++) {
        const Outcome outcome = solve(
            formatted(SQUARE "geometry = %s\nconductivity = 1\n[right]\ntemperature = 0\n"
                             "[top]\npower = 2\n[region a]\nwhere = x + y < 0.77\npower = 5\n",
                      geometries[g]),
            "");
        expect_near(outcome, "source", 5, 1e-12);
        expect_near(outcome, "heat_flow.top", 2, 1e-12);
        expect_near(outcome, "heat_flow.right", -7, 1e-6);
    }
}

// With x measured in units of sqrt(4), this is the plain equation on half a square.
TEST_ON_BOTH(uneven_cells, conductivity_may_differ_by_direction) {
    const char *directed = SQUARE "conductivity_x = 4\nconductivity_y = 1\n";
    expect_near(solve(formatted("%s" SLAB, directed), ""), "heat_flow.left", 4, 1e-6);
    const Outcome study =
        solve(formatted("%s[left]\ntemperature = 0\n[right]\ntemperature = 0\n"
                        "[bottom]\ntemperature = 0\n[top]\ntemperature = sin(pi * x)\n",
                        directed),
              "--size 32 --refine 3");
    expect_near(about(study, "heat_flow.bottom"), "extrapolated", -4 / sinh(2 * M_PI), 1e-6);
}

TEST_ON_BOTH(uneven_cells, a_smooth_surface_leaves_a_rectangle_alone) {
    const char *fin = SQUARE "conductivity = 1\n[left]\ntemperature = 1\n[region air]\n"
                             "where = x > 3 / 7 && y > 2 / 7\nh = 5\nambient = 0\n";
    const Outcome smooth = solve(fin, "--size 7"),
                  stairs = solve(formatted("%ssurface = stairs\n", fin), "--size 7");
    expect_near(smooth, "heat_flow.air", number(stairs, "heat_flow.air"), 1e-9);
}

TEST_ON_BOTH(uneven_cells, each_surface_has_its_lowest_mean_and_highest_temperature) {
    const Outcome outcome = solve(SQUARE "conductivity = 1\nx_lines = 0.01\n" SLAB, "--size 100");
    expect_near(outcome, "surface.top.mean", 0.5, 1e-7);
    expect_near(outcome, "surface.top.min", 0.005, 1e-3);
    expect_near(outcome, "surface.top.max", 1 - 0.01 / 6, 1e-7);
    expect_near(outcome, "surface.left.min", 1, 1e-12);
}

TEST_ON_BOTH(uneven_cells, vtk_has_their_faces_materials_and_heat_flux) {
    solve(FILM, "--size 1 --tol 1e-12 --output a.vtk");
    const Outcome file = shell("cat a.vtk");
    expect_printed(file, "DATASET RECTILINEAR_GRID");
    expect_printed(file, "\n0.29999999999999999\n");
    expect_printed(shell("sed -n '/^material/{n;p;}' a.vtk"), " 0 1 1 1 0 ");
    const Outcome worst = shell("sed '1,/^VECTORS heat_flux/d' a.vtk | awk '{ e += ($1 - 0.5)^2 + "
                                "$2^2 } END { print (NR > 9 && e < 1e-16) ? \"right\" : e }'");
    expect_printed(worst, "right");
}

TEST_ON_BOTH(uneven_cells, svg_is_well_formed_and_takes_a_range) {
    solve(FILM "[region a<b&c]\nwhere = x < 0.3\nconductivity = 1\n",
          "--output a.svg --range -200,600");
    const Outcome texts =
        shell("python3 -c 'import xml.etree.ElementTree as x; "
              "print(*(t.strip() for t in x.parse(\"a.svg\").getroot().itertext()))'");
    expect_status(texts, 0);
    expect_printed(texts, " 600 ");
    expect_printed(texts, " 0.4 ");
    expect_error(shell("$HEAT p.ini --output a.svg --range 3,1"), 2, "--range");
    expect_error(shell("$HEAT p.ini --output a.csv --range 1,3"), 2, "--range");
}
