// What must hold of any conduction problem, tried on seeded random ones.
#include "common/harness/base/dense.h"
#include "common/harness/base/random.h"
#include "reference_cpu/network.h"
#include "reference_cpu/reference.h"
#include "tests/heat/programs.h"

static const int seeds[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

static double draw(int seed, size_t *count, double low, double high) {
    return low + (high - low) * random_at((uint64_t)seed, 0, (*count)++);
}

#define DRAW(low, high) draw(seed, &count, low, high)

// Every known temperature lies between 10 and 20. Regions keep to separate rows and away from the
// sides, so none hides another or cuts anything off. `side` is 1, or -1 for the mirror image.
static Outcome solve_random(int seed, int side, bool heated) {
    size_t count = 0;
    FILE *file = fopen(scratch("p.ini"), "w");
    cr_assert(file);
    const int nx = (int)DRAW(20, 150), ny = (int)DRAW(20, 150);
    fprintf(file, "[domain]\nx0 = -1\nwidth = 2\nheight = 1\ncells = %d x %d\n", nx, ny);
    fprintf(file, "conductivity = exp(%d * x * %g)\n", side, DRAW(-3, 3));
    fprintf(file, "source = %g * y\n", heated * DRAW(-50, 50));
    fprintf(file, "[%s]\ntemperature = 15 + %g * y\n", side > 0 ? "left" : "right", DRAW(-5, 5));
    fprintf(file, "[%s]\nh = %g\n", side > 0 ? "right" : "left", DRAW(0, 30));
    fprintf(file, "ambient = %g\n", DRAW(10, 20));
    fprintf(file, "[top]\nflux = %d * x * %g\n", side, heated * DRAW(-9, 9));
    for (int r = 0; r < 4; r++) {
        fprintf(file, "[region r%d]\nwhere = abs(%d * x - %g) < 0.3 && abs(y - %g) < 0.0777\n", r,
                side, DRAW(-0.4, 0.4), 0.2 * (r + 1));
        const int kind = (int)DRAW(0, 4);
        if (kind == 0)
            fprintf(file, "conductivity = %g\n", pow(10, DRAW(-3, 3)));
        else if (kind == 1)
            fprintf(file, "temperature = %g\n", DRAW(10, 20));
        else
            fprintf(file, kind == 2 ? "void = true\n" : "h = 7\nambient = 12\n");
    }
    fprintf(file, "[probe a]\nx = %g\n", side * DRAW(0.85, 1));
    fprintf(file, "y = %g\n", DRAW(0, 1));
    fclose(file);
    const Outcome outcome = shell(RUN "p.ini --tol 1e-11 --size %dx%d", nx, ny);
    expect_status(outcome, 0);
    return outcome;
}

TEST_EACH_ON_BOTH(seeds, conduction_properties, energy_balances_and_a_mirror_image_is_alike, n) {
    const Outcome a = solve_random(seeds[*n], 1, true), b = solve_random(seeds[*n], -1, true);
    double sum = number(a, "source");
    const char *name = NULL;
    json_t *values = member(a, "values"), *value = NULL;
    json_object_foreach(values, name, value) {
        sum += strstr(name, "heat_flow.") ? json_number_value(value) : 0;
    }
    cr_expect(fabs(sum) <= 1e-5, "the flows add up to %g", sum);
    expect_near(a, "imbalance", sum, 1e-9);
    expect_near(b, "probe.a", number(a, "probe.a"), 1e-6);
    expect_near(b, "max", number(a, "max"), 1e-5);
    expect_near(b, "heat_flow.right", number(a, "heat_flow.left"), 1e-5);
}

TEST_EACH_ON_BOTH(seeds, conduction_properties, without_heating_the_extremes_are_given_ones, n) {
    const Outcome outcome = solve_random(seeds[*n], 1, false);
    expect_near(outcome, "min", 15, 5 + 1e-6);
    expect_near(outcome, "max", 15, 5 + 1e-6);
    expect_near(outcome, "probe.a", 15, 5 + 1e-6);
}

// The matrix is written out face by face, without the reference's own operator.
static Field solve_directly(const Network *net) {
    const size_t count = field_count(net->d), nx = net->d.nx;
    const Field A = field_create(count, count), T = field_copy(net->b);
    for (size_t k = 0; k < count; k++) {
        AT(A, k, k) += net->d.values[k];
        for (int up = 0; up < 2; up++) {
            const double c = (up ? net->cy : net->cx).values[k];
            const size_t other = k - (up ? nx : 1);
            if (c > 0)
                AT(A, k, k) += c, AT(A, other, other) += c, AT(A, k, other) -= c,
                    AT(A, other, k) -= c;
        }
    }
    for (size_t k = 0; k < count; k++)
        AT(A, k, k) += AT(A, k, k) == 0; // a hole
    solve_dense(A.values, T.values, count, 1);
    return T;
}

TEST_EACH(seeds, conduction_properties, the_reference_agrees_with_a_direct_solve, n) {
    const int seed = seeds[*n];
    size_t count = 0;
    const size_t nx = (size_t)DRAW(1, 20), ny = (size_t)DRAW(1, 20);
    const Problem problem =
        problem_create(&patchwork, (Size){nx, ny, 0}, (uint64_t)seed, &(Arguments){0});
    const Field wanted = solve_directly(network_of(&problem));
    for (long coarsest = 0; coarsest <= 64; coarsest = coarsest ? 4 * coarsest : 1) {
        const Method *method = coarsest ? &multigrid_cg : &diagonal_cg;
        Settings settings = {0};
        method->set_defaults(&problem, &settings);
        settings.coarsest_side = coarsest;
        method->complete_settings(&problem, &settings);
        settings.tolerance = 1e-12;
        State state = start_at_zero(&problem);
        const Result result = method->reference(&problem, &settings, &state);
        cr_expect(field_largest_difference(state.T, wanted) <=
                  1e-10 * field_largest_magnitude(wanted));
        if (coarsest == 64)
            cr_expect_eq(result.iterations, 1);
    }
}
