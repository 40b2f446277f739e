// --convergence: the same solve on grids of twice the size, and how the error falls.
#include <math.h>
#include <stdio.h>

#include "common/harness/base/fail.h"
#include "common/harness/device/backend.h"
#include "common/harness/device/device.h"
#include "common/harness/modes/modes.h"
#include "common/harness/run/capacity.h"
#include "common/harness/run/json.h"
#include "common/harness/run/report.h"

enum { FIRST_SIDE = 8, GPU_SIDE = 1024, CPU_SIDE = 256 };

static void print_heading(const Run *run) {
    const Options *options = run->options;
    if (options->json) {
        json_begin_report(options->chapter->number, run->device);
        json_text("variant", options->variant->name);
        json_text("problem", options->problem->name);
        json_open("sizes", '[');
        return;
    }
    printf("Chapter %02d, %s: %s, on the %s%s\n\n", options->chapter->number,
           options->variant->name, options->problem->name, run->device,
           backend_is_gpu ? "" : " (these are not GPU times)");
    printf("%6s %7ss %10s %12s %12s %6s\n", "size", options->variant->method->iteration_name, "ms",
           "residual", "error", "order");
}

static void print_row(const Run *run, double error, double order) {
    if (run->options->json) {
        json_open(NULL, '{');
        json_pair("size", run->problem.nx, run->problem.ny);
        json_number("iterations", (double)run->result.iterations);
        json_number("seconds", run->result.seconds);
        json_number("residual", run->result.measure);
        json_number("error", error);
        json_number("order", order);
        json_text("check", check_name(run->check));
        json_close();
        return;
    }
    printf("%6zu %8ld %10.3f %12.4e", run->problem.nx, run->result.iterations,
           1e3 * run->result.seconds, run->result.measure);
    printf(" %12s", isfinite(error) ? formatted("%.5e", error) : "-");
    printf(" %6s\n", isfinite(order) ? formatted("%.2f", order) : "-");
    fflush(stdout);
}

static int convergence(const Options *given) {
    const Method *method = given->variant->method;
    const Size last =
        given->size.nx ? given->size : square_near(method, backend_is_gpu ? GPU_SIDE : CPU_SIDE);
    if (given->problem->sized_by && option_given(given, given->problem->sized_by))
        fail(EXIT_USAGE, "%s fixes the size, which --convergence must change; leave one out",
             given->problem->sized_by);
    require_shape(given, last);
    device_open(given->device);
    require_memory_for(given, last);

    const size_t first = last.nx < FIRST_SIDE ? last.nx : FIRST_SIDE;
    int status = EXIT_SOLVED;
    double error_before = NAN;
    for (size_t side = first; side <= last.nx && status == EXIT_SOLVED; side *= 2) {
        Options options = *given;
        options.size = square_near(method, side);
        Run run = run_prepare(&options);
        if (side == first)
            print_heading(&run);
        run_solve(&run);
        const double error = run.error >= 0 ? run.error : NAN;
        if (run_has_answer(&run))
            print_row(&run, error, log2(error_before / error));
        error_before = error;
        status = run_close(&run);
    }
    if (given->json) {
        json_close();
        json_end_report();
    }
    return exit_status_after_printing(status);
}

const Mode convergence_mode = {
    {"--convergence", NULL, "solve on doubling grids, up to --size, and tabulate the errors"},
    convergence,
    "--problem --variant --size --tol --max-iterations --iterations --seed --omega --block "
    "--device --check --json ",
};
