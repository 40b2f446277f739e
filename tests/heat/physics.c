// Contact, radiation, tables, and what depends on the temperature or the time.
#include "tests/heat/programs.h"

#define BAR "[domain]\nwidth = 1\nheight = 1\n"
#define SLAB "[left]\ntemperature = 1\n[right]\ntemperature = 0\n"
#define LUMP BAR "conductivity = 1e9\n" // which has one temperature

static const double SIGMA = 5.670374419e-8;

TEST_ON_BOTH(physics, two_contact_resistances_add_and_make_a_jump) {
    const Outcome outcome =
        solve(BAR "conductivity = 1\ncontact_resistance = 1\n" SLAB
                  "[region r]\nwhere = x > 0.4\nconductivity = 1\ncontact_resistance = 2\n"
                  "[probe before]\nx = 0.399\ny = 0\n[probe after]\nx = 0.401\ny = 0\n",
              "");
    expect_exact(outcome, "heat_flow.left", 0.25, 1e-4);
    expect_exact(outcome, "probe.before", 1 - 0.399 / 4, 1e-4);
    expect_exact(outcome, "probe.after", 0.599 / 4, 1e-4);
}

TEST_ON_BOTH(physics, radiation_is_the_same_on_either_scale) {
    const char *text = BAR "conductivity = 5\nscale = %s\n[left]\nflux = 1000\n"
                           "[right]\nemissivity = 0.5\nambient = %g\n";
    const double surface = pow(pow(300, 4) + 2000 / SIGMA, 0.25);
    expect_exact(solve(formatted(text, "kelvin", 300.0), ""), "min", surface, 1e-4);
    expect_exact(solve(formatted(text, "celsius", 26.85), ""), "min", surface - 273.15, 1e-4);
}

// The flow is the integral of the conductivity over the temperatures.
TEST_ON_BOTH(physics, a_conductivity_may_come_from_a_table) {
    write_text(scratch("k.csv"), "T,k\n0,1\n0.25,5\n1,2\n");
    expect_exact(solve(BAR "conductivity = table(k.csv, temperature)\n" SLAB, ""), "heat_flow.left",
                 0.25 * 3 + 0.75 * 3.5, 0.01);
}

TEST_ON_BOTH(physics, leaving_a_table_is_warned_of) {
    write_text(scratch("k.csv"), "0,2\n0.5,2\n");
    const Outcome outcome = attempt(BAR "conductivity = table(k.csv, temperature)\n" SLAB, "");
    expect_exact(outcome, "heat_flow.left", 2, 1e-4);
    expect_printed(outcome, "k.csv");
}

// Frank-Kamenetskii's slab has no steady state once this factor is over 0.878.
TEST_ON_BOTH(physics, a_thermal_runaway_is_no_answer) {
    const char *text = BAR "conductivity = 1\nsource = %g * exp(temperature)\n"
                           "[right]\ntemperature = 0\n";
    expect_near(solve(formatted(text, 0.5), ""), "max", 0.32895, 1e-3);
    const Outcome runaway = attempt(formatted(text, 1.0), "");
    expect_status(runaway, 1);
    expect_printed(runaway, "not converge");
}

Test(physics, h_may_change_in_time) {
    const Outcome outcome = solve(LUMP "capacity = 1\n[left]\nh = 2 * time\nambient = 0\n"
                                       "[time]\nend = 1\ninitial = 1\n",
                                  "");
    expect_exact(outcome, "max", exp(-1), 0.01);
}

// Of 10 J, 1 warms it to the band, 5.1 melt it, and the rest warm it further.
Test(physics, a_latent_heat_is_not_stepped_over) {
    const Outcome outcome =
        solve(LUMP "capacity = temperature > 1 && temperature < 1.1 ? 51 : 1\npower = 10\n"
                   "[time]\nend = 1\nstep = 1\ninitial = 0\n",
              "");
    expect_exact(outcome, "max", 5, 1e-3);
    expect_exact(outcome, "stored", 10, 1e-3);
}

// A sudden chill undershoots in a long step, and here that would make the conductivity negative.
// Both properties rise alike, so T + T^2 / 100 obeys the plain equation.
Test(physics, a_step_that_has_no_solution_is_shortened) {
    const Outcome outcome =
        solve(BAR "conductivity = 1 + temperature / 50\ncapacity = 1 + temperature / 50\n"
                  "[left]\ntemperature = 0\n[time]\nend = 0.01\ninitial = 200\n",
              "");
    expect_exact(outcome, "heat.left", -600 * 2 * sqrt(0.01 / M_PI), 0.01);
}

Test(physics, a_table_in_time_has_its_ramps_and_jumps) {
    write_text(scratch("p.csv"), "s;W\n0;0\n0,33;3\n0,33;0\n0,7;0\n0,701;1000\n0,702;0\n1;0\n");
    expect_exact(
        solve(LUMP "capacity = 1\npower = table(p.csv, time)\n[time]\nend = 1\ninitial = 0\n", ""),
        "stored", 0.495 + 1, 1e-3);
}

// The values are from steps of 14 s on 340 cells.
Test(physics, the_furnace_wall_needs_them_all) {
    const Outcome outcome = shell(RUN EXAMPLES_23 "furnace-wall.ini");
    cr_expect_str_empty(outcome.err);
    expect_exact(outcome, "probe.casing", 126.881, 0.01);
    expect_exact(outcome, "stored", 1.79985e+08, 0.01);
    expect_near(outcome, "energy_imbalance", 0, 1e-7 * number(outcome, "stored"));
}

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"conductivity = 1\n[left]\nemissivity = 1\nambient = 20\n", "scale"},
    {"conductivity = 1\nscale = kelvin\n[left]\nemissivity = 90\nambient = 20\n",
     "emissivity is 90"},
    {"conductivity = 1\nscale = kelvin\n[left]\nemissivity = 1\nambient = -5\n", "absolute zero"},
    {"conductivity = 1\ncontact_resistance = -1\n" SLAB, "p.ini:5: "},
    {"conductivity = table(k.csv, temperature)\n" SLAB, "p.ini:4: cannot read k.csv"},
    {"conductivity = 1\naccuracy = 1\n" SLAB, "p.ini:5: accuracy is 1"},
};

TEST_EACH_ON_BOTH(mistakes, physics, a_mistake_is_named, n) {
    expect_error(attempt(formatted(BAR "%s", mistakes[*n].text), ""), 2, mistakes[*n].message);
}
