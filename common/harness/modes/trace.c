// --trace, which only the programs that make traceNN builds have.
#include <stdio.h>

#include "common/harness/base/fail.h"
#include "common/harness/device/device.h"
#include "common/harness/modes/modes.h"
#include "common/harness/run/capacity.h"
#include "common/harness/run/report.h"
#include "common/relaxcc/trace/recorder.h"

enum { SIDE = 256, VOLUME_SIDE = 64 };

static double per_request(Traffic traffic) {
    return traffic.requests ? (double)traffic.sectors / (double)traffic.requests : 0;
}

// `cells` counts each unknown once for each iteration.
static void report_kernel(const char *variant, bool is_its_first, const KernelTrace *kernel,
                          double cells) {
    const Traffic loads = kernel->loads, stores = kernel->stores;
    const double asked = SECTOR_BYTES * (double)(loads.sectors + stores.sectors) / cells;
    const double distinct =
        SECTOR_BYTES * (double)(loads.distinct_sectors + stores.distinct_sectors) / cells;
    const double working = (double)kernel->threads_that_stored / (double)kernel->threads;
    const Fact facts[] = {
        TEXT("variant", variant),
        TEXT(NULL, is_its_first ? variant : "", .heading = "variant", .width = -15),
        TEXT("kernel", kernel->name, .heading = "kernel", .width = -20),
        NUMBER("sectors_per_load", per_request(loads), .heading = "load", .width = 6,
               .format = "%.1f"),
        NUMBER("sectors_per_store", per_request(stores), .heading = "store", .width = 6,
               .format = "%.1f"),
        NUMBER("bytes_asked_per_cell", asked, .heading = "asked", .width = 8, .format = "%.1f"),
        NUMBER("bytes_distinct_per_cell", distinct, .heading = "distinct", .width = 8,
               .format = "%.1f"),
        NUMBER("working_share", working, .heading = "working", .width = 8, .format = "%.0f%%",
               .scale = 100),
        {0},
    };
    report_row(NULL, facts);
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
        report_kernel(variant->name, k == 0, &kernels[k],
                      (double)problem->unknowns * (double)(result.iterations - skipped));
    if (option_given(options, "--variant") && !options->json)
        trace_print_lines();
    state_free(&state);
}

static int trace(const Options *options) {
    const Size size =
        options->size.nx
            ? options->size
            : variant_size_near(options->variant, options->problem,
                                options->problem->dimensionality == VOLUME_ONLY ? VOLUME_SIDE
                                                                                : SIDE);
    require_shape(options, size);
    const char *device = device_open(options->device);
    require_memory_for(options, size);
    Problem problem = problem_create(options->problem, size, options->seed, &options->arguments);

    report_begin(options, device);
    report_facts("Chapter {chapter}: {problem}, {size}, in {precision}. A sector is {sector_bytes} "
                 "bytes.\n\n",
                 FACTS(TEXT("problem", problem.type->name), SIZE("size", size),
                       NUMBER("sector_bytes", SECTOR_BYTES)));
    report_text("%36s %13s %17s %8s\n", "", "sectors/warp", "bytes/cell", "threads");
    report_open_list("kernels");
    for (const Variant *variant = options->chapter->variants; variant->name; variant++)
        if (variant_solves(variant, problem.type) && options_select(options, variant) &&
            !variant_refusal(variant, problem.type, size, options->block))
            trace_variant(options, variant, &problem);
    report_close();
    report_end();
    problem_free(&problem);
    return exit_status_after_printing(EXIT_SOLVED);
}

const Mode trace_mode = {
    {"--trace", NULL, "count each kernel's memory traffic"},
    trace,
    "--problem --variant --size --block --json ",
};
