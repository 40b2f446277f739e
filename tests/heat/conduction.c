// Steady plates against published and exact answers, and their counts of iterations.
#include "tests/heat/programs.h"

TEST_ON_BOTH(conduction, nafems_t4_and_its_limit) {
    expect_near(shell(RUN EXAMPLES_16 "nafems-t4.ini"), "probe.E", 18.25572, 1e-5);
    const Outcome study = shell(RUN EXAMPLES_16 "nafems-t4.ini --refine 3");
    expect_near(about(study, "probe.E"), "order", 2, 0.05);
    expect_near(about(study, "probe.E"), "extrapolated", 18.2537565, 1e-5);
}

TEST_ON_BOTH(conduction, the_square_pipe_and_its_limit) {
    expect_near(shell(RUN EXAMPLES_16 "square-pipe.ini"), "heat_flow.bore", 10.22888, 1e-5);
    const Outcome study = shell(RUN EXAMPLES_16 "square-pipe.ini --size 128 --refine 3");
    expect_near(about(study, "heat_flow.bore"), "order", 4.0 / 3, 0.03);
    expect_near(about(study, "heat_flow.bore"), "extrapolated", 10.23409, 5e-5);
}

TEST_ON_BOTH(conduction, the_roof_meets_iso_10211) {
    static const double published[] = {7.1, 0.8, 7.9, 6.3, 0.8, 16.4, 16.3, 16.8, 18.3};
    const Outcome outcome = shell(RUN EXAMPLES_16 "roof.ini");
    expect_near(outcome, "heat_flow.bottom", 9.5, 0.1);
    for (int p = 0; p < 9; p++)
        expect_near(outcome, (char[]){'p', 'r', 'o', 'b', 'e', '.', (char)('A' + p), 0},
                    published[p], 0.1);
}

Test(conduction, the_layered_wall_is_exact_for_both_variants) {
    for (int cg = 0; cg < 2; cg++) {
        const Outcome outcome = shell("chapter16/run --json " EXAMPLES_16 "wall.ini --tol 1e-12 %s",
                                      cg ? "--variant cg" : "");
        expect_near(outcome, "heat_flow.left", 0.2 * 25 / 2.96, 1e-9);
        expect_near(outcome, "probe.behind the wool", -5 + 25 * 0.29 / 2.96, 1e-9);
        expect_near(outcome, "area.wool", 0.02, 1e-15);
    }
}

// The wall and the air each take 10 W/(m^2 K), so they share the sun equally.
TEST_ON_BOTH(conduction, an_edge_takes_a_flux_with_convection) {
    const Outcome wall =
        solve("[domain]\nwidth = 0.2\nheight = 0.1\ncells = 20 x 4\nconductivity = "
              "2\n[left]\ntemperature = 20\n"
              "[right]\nflux = 500\nh = 10\nambient = 20\n[probe corner]\nx = 0.2\ny = 0\n",
              "--tol 1e-12");
    expect_near(wall, "heat_flow.right", 25, 1e-9);
    expect_near(wall, "max", 45, 1e-9);
    expect_near(wall, "probe.corner", 45, 1e-9);
}

TEST_ON_BOTH(conduction, rings_have_their_exact_answers) {
    const Outcome tube = solve("[domain]\ngeometry = axisymmetric\nx0 = 1\nwidth = 1\nheight = "
                               "3\ncells = 400 x 2\nconductivity = 2\n"
                               "[left]\ntemperature = 1\n[right]\nh = 4\nambient = 0\n",
                               "");
    expect_near(tube, "heat_flow.left", 2 * M_PI * 3 / (log(2) / 2 + 1.0 / 8), 1e-4);
    const Outcome rod = solve("[domain]\ngeometry = axisymmetric\nwidth = 2\nheight = 1\ncells = "
                              "200 x 1\nconductivity = 5\nsource = 10\n"
                              "[right]\ntemperature = 0\n[probe axis]\nx = 0\ny = 0.3\n",
                              "");
    expect_near(rod, "probe.axis", 2, 1e-4);
    expect_near(rod, "heat_flow.right", -40 * M_PI, 1e-5);
}

// T = sin(x) exp(y) with k = 1 + x, so that every kind of edge has a formula.
TEST_ON_BOTH(conduction, formulas_give_second_order) {
    const Outcome study = solve("[domain]\nwidth = 1\nheight = 1\ncells = 20 x 30\nconductivity = "
                                "1 + x\nsource = -cos(x) * exp(y)\n"
                                "[left]\nflux = -exp(y)\n[bottom]\ntemperature = sin(x)\n"
                                "[right]\nh = 2\nambient = (sin(1) + cos(1)) * exp(y)\n[top]\nflux "
                                "= (1 + x) * sin(x) * exp(1)\n"
                                "[probe corner]\nx = 1\ny = 1\n[probe inside]\nx = 0.3\ny = 0.6\n",
                                "--refine 4");
    expect_near(about(study, "probe.inside"), "order", 2, 0.05);
    expect_near(about(study, "probe.inside"), "extrapolated", sin(0.3) * exp(0.6), 1e-7);
    expect_near(about(study, "probe.corner"), "extrapolated", sin(1) * exp(1), 2e-6);
}

TEST_ON_BOTH(conduction, refine_withholds_what_it_cannot_trust) {
    const char *square =
        "[domain]\nwidth = 1\nheight = 1\ncells = 10\nconductivity = 1\n[left]\ntemperature = 1\n";
    const char *cases[][3] = {
        {"[right]\ntemperature = 0\n[region r]\nwhere = abs(x + y - 0.9) < 1e-3\nconductivity = "
         "9\n",
         "heat_flow.left", "a part is thinner"},
        {"[top]\ntemperature = 0\n", "heat_flow.left", "not settling"},
        {"[right]\nflux = cos(40 * pi * y)\n", "max", "not monotone"},
    };
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        const Outcome result =
            about(solve(formatted("%s%s", square, cases[c][0]), "--refine 3"), cases[c][1]);
        cr_expect(isnan(number(result, "extrapolated")));
        const char *reason = json_string_value(member(result, "withheld"));
        cr_expect(reason && strstr(reason, cases[c][2]) == reason, "%s", result.out);
    }
}

static const char UNIFORM[] = "[domain]\nwidth = %g\nheight = 1\nconductivity = 1\nsource = "
                              "1\n[top]\ntemperature = 1\n[left]\ntemperature = 0\n%s";
static const char DISC[] =
    "[region disc]\nwhere = (x - 0.5)^2 + (y - 0.5)^2 < 0.09\nconductivity = 1e4\n";

static const struct {
    double width;
    const char *size, *region;
    double most;
} layouts[] = {
    {1, "2049", "", 20},   {1, "1000", "", 20},      {1, "333x777", "", 20}, {1, "2049x1", "", 20},
    {1, "1x2049", "", 20}, {2049, "2049x1", "", 20}, {100, "513", "", 20},   {0.01, "513", "", 20},
    {1.4, "257", "", 20},  {1, "1000", DISC, 25},
};

TEST_EACH(layouts, conduction, slow_chapter_16s_iterations_stay_few, n) {
    setenv("HEAT", "chapter16/run", 1);
    char text[512], flags[64];
    snprintf(text, sizeof text, UNIFORM, layouts[*n].width, layouts[*n].region);
    snprintf(flags, sizeof flags, "--no-check --size %s", layouts[*n].size);
    cr_expect_leq(number(solve(text, flags), "iterations"), layouts[*n].most, "%s", flags);
}

Test(conduction, a_direct_solve_at_64_mends_many_discs) {
    const char *discs = "chapter16/run --json " EXAMPLES_16 "discs.ini --size 250";
    cr_expect_leq(number(shell("%s", discs), "iterations"), 15);
    const Outcome slow = shell("%s --coarsest 1", discs);
    expect_status(slow, 0);
    cr_expect_geq(number(slow, "iterations"), 45);
}

// Finer than the coarsest level, and at any contrast. The second changes from cell to cell.
static const char *const hard[] = {
    "[region r]\nwhere = sin(300 * x) * sin(300 * y) > 0.3\nconductivity = 1e4\n",
    "[region r]\nwhere = sin(rint(150*x + 0.5) * rint(150*y + 0.5)) > 0\nconductivity = 1e-6\n",
    "[region r]\nwhere = sin(150*x) > 0.5 && (sin(75*x) > 0 ? y > 0.1 : y < 0.9)\nvoid = true\n",
    "[region r]\nwhere = x > 0.3 && y < 0.7\nconductivity = 1e10\n",
};

TEST_EACH_ON_BOTH(hard, conduction, slow_awkward_layouts_converge, n) {
    char text[512];
    snprintf(text, sizeof text, UNIFORM, 1.0, hard[*n]);
    expect_flag(attempt(text, "--size 150"), "converged", true);
}

Test(conduction, a_carried_residual_cannot_claim_the_impossible) {
    expect_error(shell("chapter16/run --tol 1e-30"), 1, "rounding floor");
    expect_error(shell("chapter16/run --tol 1e-30 --variant cg --size 20"), 1, "rounding floor");
}

TEST_ON_BOTH(conduction, holes_are_nan_in_arrays_and_can_be_read_back) {
    const char *run = RUN EXAMPLES_16 "heat-sink.ini --size 80x30";
    expect_status(shell("%s --output t.npy --output t.csv --output t.vtk", run), 0);
    cr_expect_eq(occurrences(read_text(scratch("t.csv")), "nan"), 80 + 48 * 24);
    cr_expect_eq(occurrences(read_text(scratch("t.vtk")), "nan"), 0);
    cr_expect_eq(occurrences(read_text(scratch("t.vtk")), "FIELD marks 1\npresent 1 2400 int\n"),
                 1);
    expect_near(shell("%s --initial t.npy --tol 1e-6", run), "iterations", 0.5, 0.5);
}

#define COPPER "[domain]\nwidth = 0.01\nheight = 0.01\ncells = 100\nconductivity = 400\n"

TEST_ON_BOTH(conduction, a_small_flow_in_kelvin_is_not_lost_beside_the_temperatures) {
    const char *text = COPPER "[left]\ntemperature = 300\n[right]\nflux = 1\n";
    expect_near(solve(text, ""), "heat_flow.left", -0.01, 1e-6);
    expect_near(solve(text, "--initial 1e6"), "heat_flow.left", -0.01, 1e-6);
}

TEST_ON_BOTH(conduction, a_body_that_is_barely_cooled_is_solved_directly_too) {
    const char *text = COPPER "source = 1\n[top]\nh = 1e-6\nambient = 300\n";
    expect_near(solve(text, "--size 20"), "max", 10300, 1e-3);
    expect_near(solve(text, ""), "max", 10300, 1e-3);
}

Test(conduction, an_unfinished_balance_is_warned_of) {
    write_text(scratch("p.ini"), COPPER "[top]\ntemperature = 1\n[right]\nflux = 9\n");
    expect_printed(shell("chapter16/run p.ini --size 100 --variant cg --tol 0.1"),
                   "out of balance");
}

TEST_ON_BOTH(conduction, a_probe_on_a_corner_stays_within_reason) {
    const Outcome cold = solve("[domain]\nwidth = .2\nheight = .2\ncells = 10\nconductivity = "
                               ".04\n[left]\nh = 25\nambient = -10\n"
                               "[bottom]\nh = 25\nambient = -10\n[region room]\nwhere = x > .04 && "
                               "y > .04\nh = 8\nambient = 20\n[probe a]\nx = 0\ny = 0\n",
                               "");
    expect_near(cold, "probe.a", -9.95, 0.05);
    const Outcome apart = solve(
        "[domain]\nwidth = 1\nheight = 1\ncells = 2\nconductivity = 1\n[left]\ntemperature = "
        "1\n[right]\ntemperature = 0\n"
        "[region v]\nwhere = (x - .5) * (y - .5) < 0\nvoid = true\n[probe a]\nx = .49\ny = .49\n",
        "");
    expect_near(apart, "probe.a", 1, 1e-7);
}
