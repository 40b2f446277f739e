// Each mistake gets one message, which names it, and the documented exit status.
#include "tests/support/shell.h"

static const struct {
    const char *command;
    int status;
    const char *message;
} mistakes[] = {
    {"chapter05/run --size 0", 2, "--size '0' is not a whole number from 1"},
    {"chapter05/run --size -5", 2, "--size '-5'"},
    {"chapter05/run --size 12abc", 2, "--size '12abc'"},
    {"chapter05/run --size 99999999999", 2, "--size '99999999999'"},
    {"chapter05/run --size 12x", 2, "--size '12x'"},
    {"chapter05/run --size 4x4x4", 2, "--size '4x4x4'"},
    {"chapter05/run --size", 2, "--size needs a value"},
    {"chapter05/run --size --json", 2, "--size needs a value"},
    {"chapter05/run --size 1000000", 3, "use a smaller --size"},
    {"chapter05/run --size 1073741824", 3, "use a smaller --size"},
    {"chapter01/run --size 2", 2, "at least 3"},
    {"chapter01/run --size 50000", 2, "2^31 - 1 blocks"},
    {"chapter02/run --variant row-per-block --size 1025", 2, "at most 1024 threads"},
    {"chapter11/run --size 100", 2, "the nearest sizes are 65 and 129"},
    {"chapter13/run --size 129x65", 2, "must be square"},
    {"chapter12/run --size 2", 2, "the nearest sizes are 3 and 5"},
    {"chapter12/run --pre -1", 2, "--pre '-1'"},
    {"chapter11/run --length 0", 2, "--length 0 is out of range"},
    {"chapter11/run --source f.npy", 2, "no effect on the problem sine"},
    {"chapter11/run --convergence --size 100", 2, "the nearest sizes are 65 and 129"},
    {"chapter10/run --depth 17", 2, "from 1 to 16"},
    {"chapter09/run --variant every-step --batch 4", 2, "--batch has no effect"},
    {"chapter08/run --variant texture --size 12000", 2, "at most 2^27 values"},
    {"chapter05/run --omega 2.5", 2, "below 2"},
    {"chapter05/run --omega 2", 2, "below 2"},
    {"chapter05/run --omega 0", 2, "above 0"},
    {"chapter05/run --omega nan", 2, "--omega 'nan' is not a number"},
    {"chapter05/run --omega 1,85", 2, "write decimals with a point"},
    {"chapter02/run --omega 1.5", 2, "up to 1"},
    {"chapter01/run --omega 1", 2, "no relaxation factor"},
    {"chapter05/run --tol 0", 2, "above 0"},
    {"chapter05/run --tol inf", 2, "--tol 'inf'"},
    {"chapter05/run --iterations 0", 2, "--iterations '0'"},
    {"chapter05/run --iterations 5 --tol 1e-3", 2, "contradict"},
    {"chapter05/run --block 2048", 2, "from 1 to 1024"},
    {"chapter05/run --block 64x64", 2, "at most 1024"},
    {"chapter01/run --block 32", 2, "leave out --block"},
    {"chapter05/run --frobnicate", 2, "unknown flag '--frobnicate'"},
    {"chapter05/run 128", 2, "unknown argument '128'"},
    {"chapter05/run --json=yes", 2, "takes no value"},
    {"chapter05/run --variant fast", 2, "choose from: split-field, split-all"},
    {"chapter05/run --problem hot-plate", 2, "no problem 'hot-plate'"},
    {"chapter05/run --borders 1,2,3,4", 2, "no effect on the problem plate"},
    {"chapter01/run --borders 1,2,3", 2, "not 4 numbers"},
    {"chapter01/run --borders 1,5,2,3,4", 2, "not 4 numbers"},
    {"chapter05/run --initial warm", 2, "not a number, the word random"},
    {"chapter05/run --initial 1e300", 2, "--initial '1e300'"},
    {"chapter05/run --initial absent.npy", 2, "cannot read absent.npy"},
    {"chapter05/run --bench --output a.npy", 2, "--output has no effect with --bench"},
    {"chapter05/run --bench --check-shapes", 2, "contradict"},
    {"chapter05/run --device 99", 3, "no --device 99"},
    {"chapter05/run --output a.bmp", 2, "unknown extension"},
    {"chapter05/run --history a.txt", 2, "use .csv"},
    {"chapter12/run --pre 0 --post 0", 2, "no sweeps"},
    {"chapter07/run-float --problem borders --borders 1e-22,0,0,0", 2, "scale the input up"},
    {"chapter12/run --problem borders --borders 1e-200,0,0,0", 2, "scale the input up"},
    {"ln -s absent.npy a.npy; chapter05/run --output a.npy", 3, "a link to nothing"},
    {"chapter05/run --output a.csv --history ./a.csv", 2, "rename one"},
    {"chapter05/run --output absent/a.npy", 3, "cannot write absent/a.npy"},
    {"mkdir a.npy; chapter05/run --output a.npy", 3, "not an ordinary file"},
};

TEST_EACH(mistakes, bad_input, is_named_before_any_work, n) {
    const Outcome outcome = shell("%s", mistakes[*n].command);
    expect_error(outcome, mistakes[*n].status, mistakes[*n].message);
    cr_expect_str_empty(outcome.out, "%s printed a report", outcome.command);
}

Test(bad_input, a_closed_stdout_is_reported) {
    expect_error(shell("chapter05/run --size 8 1</dev/null"), 3, "cannot write the report");
}
