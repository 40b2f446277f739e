// Chapter 23 in time: known answers, the order of the scheme, the energy, and what is refused.
#include "common/harness/base/random.h"
#include "common/harness/base/real.h"
#include "tests/heat/programs.h"

#define BAR "[domain]\nwidth = 1\nheight = 1\ncells = 8 x 1\nconductivity = 1\n"
#define A_SECOND "[time]\nend = 1\nstep = 0.1\ninitial = 0\n"

Test(in_time, nafems_t3) {
    const Outcome outcome = shell(RUN);
    expect_near(outcome, "probe.B", 36.603, 0.003);
    expect_near(outcome, "time", 32, 0);
    expect_text(outcome, "check", "pass");
}

Test(in_time, slow_nafems_t3_tends_to_its_limit) {
    const Outcome study = shell(RUN EXAMPLES_23 "nafems-t3.ini --size 50x1 --step 1 --refine 3");
    expect_near(about(study, "probe.B"), "order", 2, 0.05);
    expect_near(about(study, "probe.B"), "extrapolated", 36.603, 5e-4);
}

// T = sin(2 time + 1) sin(pi x) cos(y) exp(z) + time x, in a cube with k = 2 and a capacity of 3.
#define SHAPE "sin(pi * x) * cos(y) * exp(z)"
#define EXACT "sin(2 * time + 1) * " SHAPE " + time * x\n"
static const char manufactured[] =
    "[domain]\nwidth = 1\nheight = 1\ndepth = 1\ncells = 4\nconductivity = 2\ncapacity = 3\n"
    "source = (6 * cos(2 * time + 1) + 2 * pi^2 * sin(2 * time + 1)) * " SHAPE " + 3 * x\n"
    "[left]\ntemperature = 0\n[right]\ntemperature = time\n[top]\ntemperature = " EXACT
    "[front]\nflux = -2 * sin(2 * time + 1) * " SHAPE "\n"
    "[back]\nh = 4\nambient = 1.5 * sin(2 * time + 1) * " SHAPE
    " + time * x\n[probe p]\nx = 0.5\ny = 0.5\nz = 0.5\n"
    "[time]\nend = 1\nstep = 0.25\ninitial = sin(1) * " SHAPE "\n";

Test(in_time, a_manufactured_solution_is_met_at_second_order) {
    const double exact = sin(3) * cos(0.5) * exp(0.5) + 0.5;
    const Outcome study = about(solve(manufactured, "--refine 3"), "probe.p");
    const json_t *values = member(study, "values");
    for (size_t g = 1; g < 3; g++) {
        const double ratio = (json_number_value(json_array_get(values, g - 1)) - exact) /
                             (json_number_value(json_array_get(values, g)) - exact);
        cr_expect(fabs(log2(ratio) - 2) <= 0.2, "the order is %g", log2(ratio));
    }
    cr_expect(fabs(json_number_value(json_array_get(values, 2)) - exact) <= 1e-3);
}

// A cosine is a mode of the grid as well, so its decay there is known exactly.
Test(in_time, the_step_alone_is_of_second_order) {
    const char *text = BAR "capacity = 10\n[time]\nend = 1\nstep = 1\ninitial = cos(pi * x)\n";
    const double exact = cos(PI / 16) * exp(-pow(16 * sin(PI / 16), 2) / 10);
    const double coarse = number(solve(text, "--step 0.1"), "max") - exact,
                 fine = number(solve(text, "--step 0.05"), "max") - exact;
    cr_expect(fabs(coarse / fine - 4) <= 0.05, "the errors are %g and %g", coarse, fine);
}

Test(in_time, a_sudden_change_does_not_ring) {
    const char *text = BAR "capacity = 1e-6\n[left]\ntemperature = 100\n" A_SECOND;
    const Outcome outcome = solve(text, "--size 100x1 --step 0.5");
    expect_near(outcome, "min", 100, 1e-6);
    expect_near(outcome, "max", 100, 1e-6);
}

Test(in_time, a_ring_that_touches_nothing_warms_by_its_power) {
    const Outcome outcome = solve(
        BAR "geometry = axisymmetric\ndensity = 2\nspecific_heat = 5\npower = 30 * time\n" A_SECOND,
        "");
    expect_near(outcome, "max", 15 / (10 * PI), 1e-7);
    expect_near(outcome, "stored", 15, 1e-6);
}

// It starts as the wave that a thick wall settles to, and so is the same a day later.
Test(in_time, a_daily_wave_dies_away_as_it_should) {
    const Outcome outcome = solve(
        "[domain]\nwidth = 1.5\nheight = 1\ncells = 100 x 1\nconductivity = 1\ncapacity = 1e6\n"
        "[left]\ntemperature = cos(2 * pi * time / 86400)\n[probe p]\nx = 0.1\ny = 0\n"
        "[time]\nend = 86400\nstep = 1800\ninitial = exp(-6.03 * x) * cos(6.03 * x)\n",
        "");
    expect_near(outcome, "probe.p", exp(-0.603) * cos(0.603), 1e-3);
}

Test(in_time, the_chip_gets_its_two_joules) {
    const Outcome outcome = shell(RUN EXAMPLES_23 "pulsed-chip.ini --step 0.5");
    cr_expect_str_empty(outcome.err);
    expect_near(outcome, "heat_made", 2, 1e-12);
    expect_near(outcome, "stored", 2 + number(outcome, "heat.front") + number(outcome, "heat.air"),
                1e-8);
    expect_near(outcome, "volume.copper", 0.008 * 0.008 * 2e-4 + 9 * 4e-4 * 4e-4 * 0.0014, 1e-20);
}

static const int seeds[] = {1, 2, 3, 4, 5, 6, 7, 8};

#define DRAW(low, high) ((low) + ((high) - (low)) * random_at((uint64_t)seeds[*n], 0, count++))

TEST_EACH(seeds, in_time, the_energy_balances_to_rounding, n) {
    const char *const shapes[] = {
        "cells = 15 x 10", "cells = 15 x 10\ngeometry = axisymmetric\nx0 = 0.1",
        "cells = 5 x 10 x 4\ndepth = 1", "cells = 7 x 10\nx_lines = 0.03"};
    size_t count = 0;
    FILE *file = fopen(scratch("p.ini"), "w");
    cr_assert(file);
    fprintf(file, "[domain]\nwidth = 1\nheight = 1\n%s\n", shapes[*n % 4]);
    fprintf(file, "conductivity = exp(%g * x)\n", DRAW(-2, 2));
    fprintf(file, "capacity = 9 + %g * y\n", DRAW(-5, 5));
    fprintf(file, "source = %g * y * cos(time)\n[right]\ntemperature = 15 + y * time\n",
            DRAW(-50, 50));
    fprintf(file, "[top]\nh = 3\nambient = 10 + sin(time)\nflux = %g * time\n", DRAW(-9, 9));
    const char *const kinds[] = {"temperature = 20 - time", "void = true", "h = 7\nambient = 12",
                                 "capacity = 900\nconductivity = 50\npower = time^2"};
    for (int r = 0; r < 3; r++)
        fprintf(file, "[region r%d]\nwhere = abs(y - %g) < 0.1\n%s\n", r, 0.2 + 0.3 * r,
                kinds[(int)DRAW(0, 4)]);
    fprintf(file, "[time]\nend = 1\nstep = 0.125\ninitial = %g + x\n", DRAW(0, 30));
    fclose(file);

    const Outcome outcome = shell(RUN "p.ini --tol 1e-13 --step 0.125");
    expect_status(outcome, 0);
    double sum = number(outcome, "heat_made") - number(outcome, "stored"), size = 0;
    const char *name = NULL;
    json_t *values = member(outcome, "values"), *value = NULL;
    json_object_foreach(values, name, value) {
        const double heat = strncmp(name, "heat.", 5) == 0 ? json_number_value(value) : 0;
        sum += heat, size += fabs(heat);
    }
    cr_expect(size > 1 && fabs(sum) <= 1e-12 * size, "%g is lost, of %g", sum, size);
    expect_near(outcome, "energy_imbalance", sum, 1e-13 * size);
    expect_near(shell(RUN "p.ini"), "energy_imbalance", 0, 1e-7 * size);
}

#define HEATED BAR "capacity = 1\n[left]\ntemperature = 1\n"

static const struct {
    const char *text, *flags, *message;
} refusals[] = {
    {BAR A_SECOND, "", "capacity"},
    {BAR "density = 1\n" A_SECOND, "", "specific_heat"},
    {BAR "capacity = 0\n" A_SECOND, "", "capacity"},
    {BAR "capacity = 1\n[region steel]\nwhere = x > 0.5\ncapacity = 1\ndensity = 2\n" A_SECOND, "",
     "density"},
    {HEATED "[time]\nend = 1\nstep = 0\ninitial = 0\n", "", "p.ini:11: step is 0"},
    {HEATED "[time]\nend = -1\nstep = 1\ninitial = 0\n", "", "end is -1"},
    {HEATED "[time]\nend = 1000\nstep = 1e-6\ninitial = 0\n", "--size 20000", "1e+09 steps"},
    {HEATED "[time]\nend = 1\nstep = 1\n", "", "initial"},
    {HEATED A_SECOND, "--step 0", "--step is 0"},
    {HEATED A_SECOND, "--start-time 0.5", "needs --initial"},
    {HEATED A_SECOND, "--start-time 1 --initial 0", "before the end"},
    {HEATED, "--step 1", "[time]"},
    {HEATED "[right]\nflux = time\n", "", "[time]"},
    {HEATED "[right]\nflux = sin(t)\n" A_SECOND, "", "time"},
    {BAR "capacity = 1 + time\n" A_SECOND, "", "time"},
    {HEATED "[right]\nflux = sqrt(0.5 - time)\n" A_SECOND, "", "time = 0.5"},
    {HEATED "[time]\nend = 1e5\nstep = 1\ninitial = 0\nevery = 1\n", "--output a.vtk",
     "100001 snapshots"},
};

TEST_EACH(refusals, in_time, a_mistake_is_named, n) {
    expect_error(attempt(refusals[*n].text, refusals[*n].flags), 2, refusals[*n].message);
}

Test(in_time, a_solve_that_is_cut_short_is_no_answer) {
    const Outcome outcome = attempt(HEATED A_SECOND, "--size 90 --max-iterations 2");
    expect_error(outcome, 1, "not converged in step 1");
    expect_flag(outcome, "converged", false);
}

Test(in_time, chapter_16_names_the_program_that_is_needed) {
    expect_error(shell("chapter16/run " EXAMPLES_23 "nafems-t3.ini"), 2, "chapter23/run");
    expect_error(shell("chapter16/run " EXAMPLES_23 "balcony.ini --size 8"), 2, "chapter23/run");
}
