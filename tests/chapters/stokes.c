// Chapters 14 and 15 against answers that separate programs computed.
#include "common/harness/formats/npy.h"
#include "tests/support/answers.h"

static const struct {
    const char *flags;
    double iterations, max_u;
} plain_table[] = {
    {"plain --size 16 --omega 0.3", 1220, 0.12500399},
    {"plain --size 32 --omega 0.3", 1950, 0.12500664},
    {"plain --omega 0.3 --viscosity 0.1 --pressure-drop 2 --tol 1e-8", 2184, 2.4999996},
    {"plain --size 64", 2730, 0.12501326},
    {"one-thread --size 16 --omega 0.3", 1220, 0.12500399},
    {"one-thread --size 32 --omega 0.3", 1950, 0.12500664},
    {"one-thread --omega 0.3 --viscosity 0.1 --pressure-drop 2 --tol 1e-8", 2184, 2.4999996},
    {"one-thread --size 64", 2730, 0.12501326},
};

TEST_EACH(plain_table, stokes, slow_the_plain_rule_reproduces_its_table, n) {
    const Outcome outcome = shell("chapter14/run --variant %s --json", plain_table[*n].flags);
    expect_status(outcome, 0);
    expect_near(outcome, "iterations", plain_table[*n].iterations, 1);
    expect_near(outcome, "max_u", plain_table[*n].max_u, 5e-8 * plain_table[*n].max_u);
}

// Blocks of one thread spare the cpu backend its fibers. A GPU keeps the default, as does `fused`.
static const char *quick(const char *solver) {
    return on_gpu() || strstr(solver, "fused") ? "" : "--block 1";
}

static const struct {
    const char *flags;
    double iterations;
} scaled_table[] = {
    {"--size 16", 266},
    {"--size 32", 476},
    {"--size 64", 872},
    {"--size 128", 1623},
    {"--viscosity 1e-3", 476},
    {"--viscosity 1e3", 476},
    {"--pressure-drop -7", 476},
    {"--viscosity 1e-15 --pressure-drop 1e15", 476},
    {"--problem cavity --size 32", 1098},
    {"--problem cavity", 2264},
    {"--problem cavity --size 32 --viscosity 1e3", 1098},
    {"--problem cavity --size 128", 4650},
};

TEST_EACH(scaled_table, stokes, slow_the_scaled_rule_takes_the_known_iterations, n) {
    const Outcome outcome =
        shell("chapter14/run %s %s --json", scaled_table[*n].flags, quick("scaled"));
    expect_status(outcome, 0);
    expect_near(outcome, "iterations", scaled_table[*n].iterations, 1);
}

static const char *const solvers[] = {"chapter14/run", "chapter15/run --variant v-cycle",
                                      "chapter15/run --variant f-cycle",
                                      "chapter15/run --variant fused"};

TEST_EACH(solvers, stokes, the_channel_reaches_its_exact_solution, n) {
    const Outcome outcome =
        shell("%s --problem channel --size 16 --viscosity 0.5 --pressure-drop -3 "
              "--tol 1e-13 --output f.npy --json",
              solvers[*n]);
    expect_status(outcome, 0);
    expect_near(outcome, "error", 0, 1e-10);
    expect_near(outcome, "flow_rate", -3 * (1 + 2.0 / 256) / 6, 1e-10);
    expect_near(outcome, "max_divergence", 0, 1e-10);
    const Field p = field_create(16, 16);
    read_npy_into(p, scratch("f_p.npy"), NULL);
    for (size_t at = 0; at < 256; at++)
        cr_assert(fabs(p.values[at] + 3 * (1 - ((double)(at % 16) + 0.5) / 16)) <= 1e-9);
}

TEST_EACH(solvers, stokes, no_drop_ends_at_once, n) {
    const Outcome outcome = shell("%s --problem channel --pressure-drop 0 --json", solvers[*n]);
    expect_status(outcome, 0);
    expect_near(outcome, "iterations", 1, 0);
    expect_near(outcome, "max_u", 0, 0);
}

TEST_EACH(solvers, stokes, the_cavity_has_its_known_vortex, n) {
    const Outcome outcome = shell("%s --problem cavity %s --json", solvers[*n], quick(solvers[*n]));
    expect_status(outcome, 0);
    expect_near(outcome, "min_psi", -0.10002057, 1e-8);
    expect_near(outcome, "min_centre_u", -0.20746358, 1e-8);
}

TEST_EACH(solvers, stokes, the_cavitys_pressure_has_mean_zero_from_any_start, n) {
    expect_status(
        shell("%s --problem cavity --size 8 --initial random --output f.npy", solvers[*n]), 0);
    const Field p = field_create(8, 8);
    read_npy_into(p, scratch("f_p.npy"), NULL);
    cr_expect(fabs(field_sum(p)) <= 1e-10 && field_largest_magnitude(p) > 10);
}

TEST_EACH(solvers, stokes, a_body_force_gives_second_order, n) {
    Outcome outcome = shell("%s --problem swirl --viscosity 3 --convergence --size 64 %s --json",
                            solvers[*n], quick(solvers[*n]));
    expect_status(outcome, 0);
    outcome = last_of(outcome, "sizes");
    expect_near(outcome, "order", 2, 0.1);
    expect_near(outcome, "error", 0, 2e-3);
}

TEST_EACH(solvers, stokes, an_impossible_tolerance_names_the_floor, n) {
    expect_error(shell("%s --size 8 --tol 1e-30", solvers[*n]), 1, "rounding floor");
}

TEST_EACH(solvers, stokes, the_viscosity_must_be_positive, n) {
    expect_error(shell("%s --viscosity 0", solvers[*n]), 2, "must be positive");
    expect_error(shell("%s --viscosity -1", solvers[*n]), 2, "must be positive");
    expect_error(shell("%s --viscosity nan", solvers[*n]), 2, "is not a number");
}

// Errors of order h^2 cancel in (4 fine - coarse) / 3. What is left is how far the grids' points
// lie from the true lowest ones.
Test(stokes, slow_the_cavity_tends_to_its_limit) {
    const Outcome coarse = shell("chapter15/run --variant f-cycle --size 256 --tol 1e-10 --json");
    const Outcome fine = shell("chapter15/run --variant f-cycle --size 512 --tol 1e-10 --json");
    expect_near(coarse, "min_psi", -0.10007216, 1e-8);
    expect_near(coarse, "min_centre_u", -0.20773551, 1e-8);
    expect_near(fine, "min_psi", (3 * -0.1000763 + number(coarse, "min_psi")) / 4, 1e-6);
    expect_near(fine, "min_centre_u", (3 * -0.207756 + number(coarse, "min_centre_u")) / 4, 2e-6);
    expect_near(fine, "vortex_x", 0.5, 0);
    expect_near(fine, "vortex_y", 0.7650, 1.0 / 512);
}

static const char *const multigrid_runs[] = {"cavity --size 32", "cavity --size 256",
                                             "channel --size 32", "channel --size 256",
                                             "channel --viscosity 1e9"};

TEST_EACH(multigrid_runs, stokes, the_cycles_do_not_grow_with_the_grid, n) {
    expect_near(shell("chapter15/run --variant fused --problem %s --json", multigrid_runs[*n]),
                "iterations", 8, 0);
    expect_near(shell("chapter15/run --variant f-cycle --problem %s --json", multigrid_runs[*n]),
                "iterations", 8, 0);
    expect_near(shell("chapter15/run --variant v-cycle --problem %s --json", multigrid_runs[*n]),
                "iterations", 13.5, 1.5);
}

Test(stokes, the_coarsest_grid_takes_one_cycle) {
    expect_near(shell("chapter15/run --size 2 --json"), "iterations", 1, 0);
    expect_near(shell("chapter15/run --size 2 --problem channel --json"), "error", 0, 1e-15);
}

Test(stokes, a_size_that_does_not_halve_is_refused) {
    cr_expect(strstr(shell("chapter15/run --size 8").out, "fused"));
    cr_expect(strstr(shell("chapter15/run --size 8 --pre 1").out, "f-cycle"));
    cr_expect(strstr(shell("chapter15/run --size 8 --block 8x8").out, "f-cycle"));
    expect_error(shell("chapter15/run --size 100"), 2, "the nearest sizes are 64 and 128");
    expect_error(shell("chapter15/run --size 64x32"), 2, "square");
}

Test(stokes, the_plain_rule_is_fragile_and_says_so) {
    const char *run = "chapter14/run --variant one-thread";
    expect_status(shell("%s --omega 0.47", run), 0);
    expect_error(shell("%s --omega 0.48", run), 1, "diverged");
    expect_error(shell("%s --omega 1", run), 1, "diverged");
    expect_error(shell("chapter14/run --variant plain --omega 1"), 1, "diverged");
    expect_error(shell("chapter14/run --variant plain --viscosity 1e-3"), 1, "diverged");

    const Outcome thick = shell("%s --viscosity 1e7", run);
    expect_status(thick, 0);
    expect_printed(thick, "warning: the stopping rule was met, yet");
}

Test(stokes, slow_the_plain_rule_crawls_in_a_thick_fluid) {
    const Outcome outcome =
        shell("chapter14/run --variant plain --viscosity 1000 --iterations 100000 %s --json",
              quick("plain"));
    expect_near(outcome, "error", 0.87 * 1.25e-4, 0.01 * 1.25e-4);
}

Test(stokes, the_fields_are_written_and_read_back) {
    expect_status(
        shell(
            "chapter14/run --size 6x4 --output f.npy --output f.dat --output f.vtk --output f.png"),
        0);
    const Size u = read_npy_size(scratch("f_u.npy"), PLATE_ONLY),
               v = read_npy_size(scratch("f_v.npy"), PLATE_ONLY);
    cr_expect(u.nx == 7 && u.ny == 4 && v.nx == 6 && v.ny == 5);
    expect_printed(shell("head -qn 2 f_u.dat"), "# x y u\n0 0.125 ");
    expect_printed(shell("head -qn 2 f_v.dat"), "# x y v\n0.125 0 ");
    cr_expect_str_eq(shell("sed '1,/VECTORS/d' f.vtk | grep -c '^0\\.'").out, "24\n");

    for (int plain = 0; plain < 2; plain++) {
        const Outcome resumed =
            shell("chapter14/run --variant %s --initial f.npy --tol 1e-7 --json",
                  plain ? "plain" : "scaled");
        cr_expect(json_equal(member(resumed, "size"), json_pack("[ii]", 6, 4)));
        expect_near(resumed, "iterations", 1, 0);
    }
    expect_error(shell("rm f_v.npy && chapter14/run --initial f.npy"), 2, "cannot read f_v.npy");
    expect_error(shell("chapter14/run --output g.csv --history g_p.csv"), 2, "rename one");
}
