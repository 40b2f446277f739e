// --trace, which only the programs that make traceNN builds have.
#include <stdio.h>

#include "common/harness/base/fail.h"
#include "common/harness/device/device.h"
#include "common/harness/modes/modes.h"
#include "common/harness/run/capacity.h"
#include "common/harness/run/json.h"
#include "common/relaxcc/trace/recorder.h"

enum { SIDE = 256, VOLUME_SIDE = 64 };

static double per_request(Traffic traffic) {
    return traffic.requests ? (double)traffic.sectors / (double)traffic.requests : 0;
}

// `cells` counts each unknown once for each iteration.
static void print_kernel(const Options *options, const char *variant, const KernelTrace *kernel,
                         double cells) {
    const Traffic loads = kernel->loads, stores = kernel->stores;
    const double asked = SECTOR_BYTES * (double)(loads.sectors + stores.sectors) / cells;
    const double distinct =
        SECTOR_BYTES * (double)(loads.distinct_sectors + stores.distinct_sectors) / cells;
    const double working = (double)kernel->threads_that_stored / (double)kernel->threads;
    if (!options->json) {
        printf("%-15s %-20s %6.1f %6.1f %8.1f %8.1f %7.0f%%\n", variant, kernel->name,
               per_request(loads), per_request(stores), asked, distinct, 100 * working);
        return;
    }
    json_open(NULL, '{');
    json_text("variant", variant);
    json_text("kernel", kernel->name);
    json_number("sectors_per_load", per_request(loads));
    json_number("sectors_per_store", per_request(stores));
    json_number("bytes_asked_per_cell", asked);
    json_number("bytes_distinct_per_cell", distinct);
    json_number("working_share", working);
    json_close();
}

// Recording starts after the first batch or pass, so that work done once in a solve stays out.
static bool start_recording(void *skipped, const Result *result) {
    if (*(long *)skipped == 0) {
        *(long *)skipped = result->iterations;
        trace_start();
    }
    return true;
}

static void trace_variant(const Options *options, const Variant *variant, const Problem *problem) {
    Settings settings = options_settings(options, variant, problem);
    settings.testing = false;
    settings.tolerance = NO_TOLERANCE;
    settings.max_iterations = 2 * variant_span(variant, &settings);
    long skipped = 0;
    settings.observer = (Observer){start_recording, &skipped};
    State state = problem->type->start(problem);
    unknowns_randomise(problem, &state);

    size_t count = 0;
    const Result result = variant->solve(problem, &settings, &state);
    const KernelTrace *kernels = trace_stop(&count);
    for (size_t k = 0; k < count; k++)
        print_kernel(options, k == 0 || options->json ? variant->name : "", &kernels[k],
                     (double)problem->unknowns * (double)(result.iterations - skipped));
    if (option_given(options, "--variant") && !options->json)
        trace_print_lines();
    state_free(&state);
}

static int trace(const Options *options) {
    const Size size = options->size.nx
                          ? options->size
                          : variant_size_near(options->variant, options->problem,
                                              options->problem->is_volume ? VOLUME_SIDE : SIDE);
    require_shape(options, size);
    const char *device = device_open(options->device);
    require_memory_for(options, size);
    Problem problem = problem_create(options->problem, size, options->seed, &options->arguments);

    if (options->json) {
        json_begin_report(options->chapter->number, device);
        json_open("kernels", '[');
    } else {
        printf("Chapter %02d: %s, %s, in %s. A sector is %d bytes.\n\n", options->chapter->number,
               problem.type->name, size_text(size), REAL_NAME, SECTOR_BYTES);
        printf("%36s %13s %17s %8s\n", "", "sectors/warp", "bytes/cell", "threads");
        printf("%-15s %-20s %6s %6s %8s %8s %8s\n", "variant", "kernel", "load", "store", "asked",
               "distinct", "working");
    }
    for (const Variant *variant = options->chapter->variants; variant->name; variant++)
        if (variant_solves(variant, problem.type) && options_select(options, variant) &&
            !variant_refusal(variant, problem.type, size, options->block))
            trace_variant(options, variant, &problem);
    if (options->json) {
        json_close();
        json_end_report();
    }
    problem_free(&problem);
    return exit_status_after_printing(EXIT_SOLVED);
}

const Mode trace_mode = {
    {"--trace", NULL, "count each kernel's memory traffic"},
    trace,
    "--problem --variant --size --block --json ",
};
