// --convergence: the same solve on grids of twice the size, and how the error falls.
#include <math.h>

#include "common/harness/device/backend.h"
#include "common/harness/modes/doubling.h"
#include "common/harness/modes/modes.h"
#include "common/harness/run/report.h"
#include "common/harness/run/summary.h"

enum { FIRST_SIDE = 8, GPU_SIDE = 1024, CPU_SIDE = 256 };

static void report_grid(void *context, const Run *run) {
    double *error_before = context;
    const double error = run->error >= 0 ? run->error : NAN;
    const char *iterations = formatted("%ss", run->options->variant->method->iteration_name);
    const Fact facts[] = {
        SIZE("size", problem_size(&run->problem)),
        NUMBER(NULL, (double)run->problem.nx, .heading = "size", .width = 6),
        NUMBER("iterations", (double)run->result.iterations, .heading = iterations, .width = 8,
               .format = "%.0f"),
        NUMBER("seconds", run->result.seconds, .heading = "ms", .width = 10, .format = "%.3f",
               .scale = 1e3),
        NUMBER("residual", run->result.measure, .heading = "residual", .width = 12,
               .format = "%.4e"),
        NUMBER("error", error, .heading = "error", .width = 12, .format = "%.5e"),
        NUMBER("order", log2(*error_before / error), .heading = "order", .width = 6,
               .format = "%.2f"),
        TEXT("check", check_name(run->check)),
        {0},
    };
    report_row(NULL, facts);
    *error_before = error;
}

static int convergence(const Options *options) {
    const Method *method = options->variant->method;
    const Size last = options->size.nx ? options->size
                                       : square_near(method, backend_is_gpu ? GPU_SIDE : CPU_SIDE);
    if (options->problem->sized_by && option_given(options, options->problem->sized_by))
        fail(EXIT_USAGE, "%s fixes the size, which --convergence must change; leave one out",
             options->problem->sized_by);

    double error_before = NAN;
    Doubling doubling = {.solve = run_solve, .record = report_grid, .context = &error_before};
    for (size_t side = last.nx < FIRST_SIDE ? last.nx : FIRST_SIDE; side <= last.nx; side *= 2)
        doubling.sizes[doubling.count++] = square_near(method, side);
    doubling_begin(options, last);
    report_open_list("sizes");
    const int status = doubling_run(options, &doubling);
    report_close();
    report_end();
    return exit_status_after_printing(status);
}

const Mode convergence_mode = {
    {"--convergence", NULL, "solve on doubling grids, up to --size, and tabulate the errors"},
    convergence,
    "--problem --variant --size --tol --max-iterations --iterations --seed --omega --block "
    "--device --check --json ",
};
