// Chapter 17 under a real mpirun.
#include "common/harness/formats/npy.h"
#include "reference_cpu/reference.h"
#include "tests/support/answers.h"

static Field reference_answer(const Method *method, const ProblemType *type, Size size,
                              double *iterations) {
    const Problem problem = problem_create(type, size, 1, &(Arguments){0});
    Settings settings = {.testing = true};
    method->set_defaults(&problem, &settings);
    method->complete_settings(&problem, &settings);
    State state = type->start(&problem);
    *iterations = (double)method->reference(&problem, &settings, &state).iterations;
    return state.u;
}

extern const ProblemType sine, random_source;

static const struct {
    const char *variant;
    const Method *method;
    const ProblemType *problem;
    Size size;
} solves[] = {
    {"blocking", &jacobi, &borders, {21, 13}},           {"overlap", &jacobi, &borders, {13, 21}},
    {"multigrid", &v_cycle, &borders, {9, 9}},           {"multigrid", &v_cycle, &sine, {65, 65}},
    {"multigrid", &v_cycle, &random_source, {513, 513}},
};

// No count of inner rows here is a multiple of 2, 3 and 4, so the strips are uneven.
TEST_EACH(solves, many_ranks, slow_agree_with_one_rank_and_with_the_reference, n) {
    const Size size = solves[*n].size;
    double iterations = 0;
    const Field wanted = reference_answer(solves[*n].method, solves[*n].problem, size, &iterations);
    static const int counts[] = {1, 2, 3, 4, 7};
    Outcome alone = {0};
    for (size_t c = 0; c < COUNT_OF(counts); c++) {
        const Outcome outcome = mpirun(
            "-n %d ./run --variant %s --problem %s --size %zux%zu --json --output %d.npy",
            counts[c], solves[*n].variant, solves[*n].problem->name, size.nx, size.ny, counts[c]);
        alone = c == 0 ? outcome : alone;
        expect_status(outcome, 0);
        expect_text(outcome, "check", "pass");
        expect_near(outcome, "iterations", iterations, 0);
        expect_near(outcome, "centre", number(alone, "centre"), 1e-13);
        if (!isnan(number(alone, "error")))
            expect_near(outcome, "error", number(alone, "error"), 1e-13);
        expect_status(shell("cmp 1.npy %d.npy", counts[c]), 0);
    }
    const Field found = field_create(size.nx, size.ny);
    read_npy_into(found, scratch("7.npy"), NULL);
    cr_expect(field_largest_difference(found, wanted) <= 1e-12 * field_largest_magnitude(wanted));
}

Test(many_ranks, pass_the_awkward_shapes) {
    expect_status(mpirun("-n 3 ./run --check-shapes"), 0);
}

Test(many_ranks, read_their_own_rows_of_a_file) {
    const char *first = "./run --problem random --size 33 --initial random --iterations 1";
    const char *second = "./run --problem random --source a.npy --initial a.npy --iterations 1";
    expect_status(mpirun("-n 3 %s --output a.npy --history h.csv", first), 0);
    expect_status(mpirun("-n 4 %s --output b.npy", second), 0);
    expect_status(
        shell("chapter17/%s --output c.npy && cmp a.npy c.npy && wc -l < h.csv | grep -x ' *2'",
              first),
        0);
    expect_status(shell("chapter17/%s --output d.npy && cmp b.npy d.npy", second), 0);
}

static const struct {
    const char *command;
    int status;
    const char *message;
} failures[] = {
    {"-n 4 ./run --size 5", 2, "more ranks than rows"},
    {"-n 3 ./run --sise 5", 2, "unknown flag"},
    {"-n 2 ./run --output a.png", 2, "only .npy"},
    {"-n 3 ./run --output none/a.npy", 3, "no such folder"},
    {"-n 1 ./run : -n 2 ./run --device 99", 3, "(on rank 1)"},
    {"-n 2 ./run --model --borders 1,2,3,4", 2, "no effect"},
    {"-n 2 ./run --check full", 2, "use one rank"},
    {"-n 3 ./run --max-iterations 2", 1, "not converged"},
};

TEST_EACH(failures, many_ranks, all_end_with_one_message, n) {
    expect_error(mpirun("%s", failures[*n].command), failures[*n].status, failures[*n].message);
}

Test(many_ranks, only_one_prints) {
    cr_expect_eq(occurrences(mpirun("-n 3 ./run --help").out, "Usage"), 1);
    const Outcome report = mpirun("-n 3 ./run");
    cr_expect_eq(occurrences(report.out, "stopped"), 1);
    cr_expect_eq(occurrences(report.out, "\033"), 0);
}

// The signal goes to one rank only, as soon as it has a handler.
Test(many_ranks, a_signal_to_one_stops_all_and_keeps_the_field) {
    expect_status(shell("cp \"$SCRIPTS\"/signal_when.sh ."), 0);
    const char *flags = "--variant overlap --iterations 1000000000 --output a.npy";
    const Outcome outcome =
        mpirun("-n 1 ./run %s : -n 1 sh signal_when.sh solving TERM ./run %s", flags, flags);
    expect_status(outcome, 143);
    expect_printed(outcome, "interrupted");
    cr_expect_eq(read_npy_size(scratch("a.npy"), PLATE_ONLY).ny, 66);
}

// On the cpu backend a process's memory includes its device's.
Test(many_ranks, slow_each_holds_only_its_share) {
    expect_status(shell("cp \"$SCRIPTS\"/peak_memory.py ."), 0);
    const char *run =
        "/usr/bin/python3 peak_memory.py ./run --problem sine --iterations 1 --output a.npy --size";
    const double idle = number(mpirun("-n 4 %s 257", run), "kB");
    const double one = number(mpirun("-n 1 %s 2049 --no-check", run), "kB") - idle;
    const double four = number(mpirun("-n 4 %s 2049", run), "kB") - idle;
    cr_expect(four < 0.3 * one, "one rank holds %g kB, and each of four %g", one, four);
}

// Without a GPU, device memory is the host's, so any MPI can stand in for one that is CUDA-aware.
Test(many_ranks, go_direct_only_if_told_to) {
    expect_status(shell("cc -shared -fPIC \"$SCRIPTS\"/mpi_claims.c -o claims.so"), 0);
    const char *run = "LD_PRELOAD=./claims.so ./run --problem random";
    const Outcome untold = mpirun("-n 3 env CLAIM=yes %s", run);
    expect_status(untold, 0);
    cr_expect_eq(occurrences(untold.out, "asked"), 0);
    expect_error(mpirun("-n 3 env CLAIM=no %s --cuda-aware", run), 2, "cannot take device memory");
    if (!on_gpu())
        expect_status(mpirun("-n 3 env CLAIM=yes %s --cuda-aware", run), 0);
}

Test(many_ranks, write_to_any_path) {
    expect_status(
        shell("mkdir -p run:1 %0200d/%0200d && chapter17/run --size 9 --output one.npy", 0, 0), 0);
    expect_status(
        mpirun("-n 2 ./run --size 9 --output run:1/a.npy --output %0200d/%0200d/b.npy", 0, 0), 0);
    expect_status(shell("cmp one.npy a.npy && cmp one.npy b.npy"), 0);
}

Test(many_ranks, the_model_follows_from_its_costs) {
    Outcome model = mpirun("-n 2 ./run --model --size 2048 --json");
    expect_status(model, 0);
    const double sweep = number(model, "launch") + 128 * number(model, "row");
    const double rest =
        number(model, "copies") + number(model, "message") + 10 * number(model, "sum");
    model = last_of(model, "modelled_efficiency");
    expect_near(model, "gpus", 1024, 0);
    expect_near(model, "weak, blocking", sweep / (sweep + rest), 1e-9);
}

Test(many_ranks, the_slurm_script_passes_on_its_variables) {
    const char *job = "PATH=\"$SCRIPTS\"/slurm:$PATH PARTITION=gpu";
    const char *script = "sh \"$ROOT\"/chapters/17-*/job.sbatch --size 9";
    const Outcome outcome = shell("%s ACCOUNT=class %s", job, script);
    expect_printed(outcome, "--account=class --partition=gpu");
    expect_printed(outcome, "borders, 9x9");
    expect_printed(shell("%s %s", job, script), "set ACCOUNT");
}
