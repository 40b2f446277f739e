// The reference's operations, one by one. The shared suite ties the kernels to them.
#include "common/harness/base/random.h"
#include "reference_cpu/poisson.h"
#include "tests/support/shell.h"

static const size_t coarse_sides[] = {3, 5, 9, 33};

static double linear(double x, double y) {
    return 1 + 2 * x - 3 * y;
}

static double quadratic(double x, double y) {
    return x * x - 2 * x * y + 3 * y * y;
}

static double cubic(double x, double y) {
    return x * x * x * (1 - y * y * y) + 2 * x * y * y;
}

static Field sampled(size_t side, double (*function)(double, double)) {
    Field field = field_create(side, side);
    for (size_t j = 0; j < side; j++)
        for (size_t i = 0; i < side; i++)
            AT(field, j, i) =
                function((double)i / (double)(side - 1), (double)j / (double)(side - 1));
    return field;
}

static Field random_interior(size_t side, uint64_t seed) {
    Field field = field_create(side, side);
    for (size_t j = 1; j < side - 1; j++)
        for (size_t i = 1; i < side - 1; i++)
            AT(field, j, i) = random_at(seed, j, i) - 0.5;
    return field;
}

static void expect_interior(Field found, double (*function)(double, double)) {
    const Field wanted = sampled(found.nx, function);
    for (size_t j = 1; j < found.ny - 1; j++)
        for (size_t i = 1; i < found.nx - 1; i++)
            cr_assert(fabs(AT(found, j, i) - AT(wanted, j, i)) <= 1e-14, "at %zu, %zu", j, i);
}

static double dot(Field a, Field b) {
    double sum = 0;
    for (size_t at = 0; at < field_count(a); at++)
        sum += a.values[at] * b.values[at];
    return sum;
}

TEST_EACH(coarse_sides, multigrid_parts, transfers_are_exact_on_linear_fields, n) {
    const size_t side = coarse_sides[*n], fine_side = 2 * side - 1;
    Field coarse = field_create(side, side), fine = field_create(fine_side, fine_side);
    restrict_full_weighting(coarse, sampled(fine_side, linear));
    expect_interior(coarse, linear);
    prolong_and_add(fine, sampled(side, linear));
    expect_interior(fine, linear);
}

TEST_EACH(coarse_sides, multigrid_parts, cubic_interpolation_is_exact_on_cubics, n) {
    const size_t side = coarse_sides[*n];
    double (*function)(double, double) = side == 3 ? quadratic : cubic;
    Field fine = field_create(2 * side - 1, 2 * side - 1);
    interpolate_cubic(fine, sampled(side, function));
    expect_interior(fine, function);
}

// (P e, r) = 4 (e, R r), because a coarse point stands for four fine ones.
TEST_EACH(coarse_sides, multigrid_parts, transfers_are_adjoint, n) {
    const size_t side = coarse_sides[*n], fine_side = 2 * side - 1;
    const Field e = random_interior(side, 1), r = random_interior(fine_side, 2);
    Field prolonged = field_create(fine_side, fine_side), restricted = field_create(side, side);
    prolong_and_add(prolonged, e);
    restrict_full_weighting(restricted, r);
    cr_expect(fabs(dot(prolonged, r) - 4 * dot(e, restricted)) <= 1e-13);
    cr_expect(fabs(dot(prolonged, r)) > 1e-3);
}

// The laplacian of the quadratic is 8 exactly, so with f = 0 each of 7 x 7 residuals is -8.
Test(multigrid_parts, norms_match_a_count_by_hand) {
    const Field u = sampled(9, quadratic), f = field_create(9, 9);
    cr_expect_eq(residual_at(u, f, 1.0 / 64, 3, 4), -8);
    cr_expect_eq(residual_sum(u, f, 1.0 / 64, 1), 49 * 8);
    cr_expect_eq(residual_sum(u, f, 1.0 / 64, 2), 49 * 64);
    AT(u, 4, 4) = NAN;
    cr_expect(isnan(residual_sum(u, f, 1.0 / 64, 1)));
}

// Both orders shrink the smoothest error by cos^2(pi h) a sweep.
Test(multigrid_parts, both_gauss_seidels_converge_at_the_textbook_rate) {
    void (*const sweeps[])(Field, Field, double, double) = {sweep_lexicographic, sweep_red_black};
    for (size_t s = 0; s < COUNT_OF(sweeps); s++) {
        const Field u = random_interior(17, 3), f = field_create(17, 17);
        double before = 0;
        for (int sweep = 0; sweep < 400; sweep++) {
            before = field_largest_magnitude(u);
            sweeps[s](u, f, 1.0 / 256, 1);
        }
        cr_expect(fabs(field_largest_magnitude(u) / before - pow(cos(PI / 16), 2)) <= 1e-6);
    }
}
