// Chapter 24 against the theory of plasma waves, and against what its scheme conserves.
#include "tests/support/answers.h"
#include "tests/support/samples.h"

static const char *const variants[] = {"atomic", "sorted", "private"};

static Outcome run_plasma(const char *flags) {
    const Outcome outcome = shell("chapter24/run %s --json", flags);
    expect_status(outcome, 0);
    expect_text(outcome, "check", "pass");
    return outcome;
}

// The length of the line of `two-streams`.
static double line_length(void) {
    return 2 * PI / sqrt(3.0 / 8);
}

Test(particles, two_streams_grow_at_the_rate_of_the_theory) {
    const double theory = sqrt(1.0 / 8);
    expect_near(run_plasma(""), "growth_rate", theory, 0.005 * theory);
}

Test(particles, a_wave_in_a_warm_plasma_dies_away_as_landau_found) {
    const Outcome outcome = run_plasma("--problem landau");
    expect_near(outcome, "growth_rate", -0.1533, 0.005 * 0.1533);
    expect_near(outcome, "frequency", 1.4156, 0.005 * 1.4156);
}

Test(particles, a_run_too_short_for_a_rate_gives_none) {
    cr_expect(isnan(number(run_plasma("--end 5"), "growth_rate")));
    cr_expect(isnan(number(run_plasma("--problem landau --size 16x64 --end 3"), "frequency")));
}

TEST_EACH(variants, particles, every_step_has_exactly_all_the_charge, n) {
    run_plasma(
        formatted("--variant %s --size 37x29 --nudge 0.5 --end 4 --history h.csv", variants[*n]));
    const Field charge = load_column("h.csv", "charge");
    cr_assert_eq(charge.nx, 40);
    for (size_t step = 0; step < charge.nx; step++)
        cr_expect_eq(charge.values[step], 1, "step %zu has %.17g", step, charge.values[step]);
}

// The forces between two particles are equal and opposite, so only rounding is left. In a step that
// is a unit of the velocity, and a unit of the field's mean.
Test(particles, momentum_is_conserved_but_for_rounding) {
    const double step = 0.1, steps = 100;
    const double rounding = line_length() * (0x1p-32 / step + step / (64 * 64 * 0x1p14));
    run_plasma("--size 64x64 --initial random --iterations 1 --output first.npy");
    const double before = field_sum(load_array("first_v.npy")) / (64 * 64);
    cr_expect_gt(before, 0.1);
    expect_near(run_plasma("--initial first.npy --end 10"), "momentum", before, steps * rounding);
}

// The mean of E^2 / 2, from the first waves in the density.
static double field_energy(Field x, int waves) {
    double energy = 0;
    for (int wave = 1; wave <= waves; wave++) {
        const double k = 2 * PI * wave / line_length();
        double cosines = 0, sines = 0;
        for (size_t n = 0; n < field_count(x); n++)
            cosines += cos(k * x.values[n]), sines += sin(k * x.values[n]);
        energy += pow(hypot(cosines, sines) / (double)field_count(x) / k, 2);
    }
    return energy;
}

// The scheme does not conserve it exactly, and the velocities are half a step behind.
Test(particles, the_field_gains_the_energy_that_the_beams_lose) {
    const Outcome outcome = run_plasma("--size 128x128 --step 0.02 --output f.npy");
    const double lost = 0.5 - number(outcome, "kinetic_energy");
    cr_expect_gt(lost, 0.05);
    const double gained = field_energy(load_array("f_x.npy"), 64);
    cr_expect_float_eq(gained, lost, 0.02 * lost, "%g is gained, and %g lost", gained, lost);
}

// Each electron of a cold plasma swings as cos t, and so does the field.
static double error_of_cold_wave(double step) {
    const double swing = 0.1, end = 8;
    const Field x = field_create(512, 16), v = field_create(512, 16);
    for (size_t n = 0; n < field_count(x); n++) {
        const double share = ((double)n + 0.5) / (double)field_count(x);
        x.values[n] = share * line_length() + swing * sin(2 * PI * share);
        v.values[n] = swing * sin(2 * PI * share) * sin(step / 2);
    }
    save_array("cold_x.npy", x);
    save_array("cold_v.npy", v);
    const Outcome outcome =
        run_plasma(formatted("--initial cold.npy --step %g --end %g", step, end));
    return number(outcome, "amplitude") - swing * fabs(cos(end));
}

Test(particles, leapfrog_is_of_second_order_in_the_step) {
    const double errors[] = {error_of_cold_wave(0.4), error_of_cold_wave(0.2),
                             error_of_cold_wave(0.1)};
    for (size_t n = 1; n < COUNT_OF(errors); n++)
        cr_expect_float_eq(log2(errors[n - 1] / errors[n]), 2, 0.1, "from %g to %g", errors[n - 1],
                           errors[n]);
}

static int by_value(const void *a, const void *b) {
    return (*(const real *)a > *(const real *)b) - (*(const real *)a < *(const real *)b);
}

static Field in_order(const char *name) {
    const Field field = load_array(name);
    qsort(field.values, field_count(field), sizeof *field.values, by_value);
    return field;
}

// By then the beams have rolled up, which would magnify any difference.
Test(particles, the_variants_agree_to_the_last_bit) {
    for (size_t n = 0; n < COUNT_OF(variants); n++)
        run_plasma(formatted("--variant %s --size 67x61 --nudge 0.1 --end 15 --output %s.npy",
                             variants[n], variants[n]));
    expect_status(shell("cmp atomic_x.npy private_x.npy && cmp atomic_v.npy private_v.npy"), 0);
    cr_expect_eq(field_largest_difference(in_order("atomic_x.npy"), in_order("sorted_x.npy")), 0);
    cr_expect_eq(field_largest_difference(in_order("atomic_v.npy"), in_order("sorted_v.npy")), 0);
}

Test(particles, the_contest_checks_every_deposit) {
    const Outcome outcome = shell("chapter24/run --bunching --size 64x64 --json");
    expect_status(outcome, 0);
    cr_expect_geq(count_saying(outcome, "variants", "check", "pass"), (int)COUNT_OF(variants));
}

Test(particles, what_is_past_the_limits_is_refused) {
    expect_error(shell("chapter24/run --variant private --size 100000x1"), 2,
                 "shared memory holds at most");
    expect_error(shell("chapter24/run --variant sorted --size 1048577x1"), 2, "1048576 cells");
    expect_error(shell("chapter24/run --step 0.6"), 2, "a step must be from");
    expect_error(shell("chapter24/run --step 0.001"), 2, "a step must be from");
    expect_error(shell("chapter24/run --nudge 1.5"), 2, "from -1 to 1");
    expect_error(shell("chapter24/run --end 0"), 2, "not after the start");
    expect_error(shell("chapter24/run --end 1 --iterations 5"), 2, "contradict");
    expect_error(shell("chapter24/run --tol 1e-3"), 2, "--tol has no effect");
    expect_error(shell("chapter24/run --every 5"), 2, "without an --output");
}
