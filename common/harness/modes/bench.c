// --bench: every variant of a chapter on one large grid, set against the speed of a plain copy.
#include <math.h>
#include <stdio.h>

#include "common/harness/base/fail.h"
#include "common/harness/device/backend.h"
#include "common/harness/device/device.h"
#include "common/harness/modes/laps.h"
#include "common/harness/modes/modes.h"
#include "common/harness/run/capacity.h"
#include "common/harness/run/report.h"
#include "common/harness/run/small_grid.h"
#include "common/harness/run/steps.h"
#include "common/harness/run/summary.h"
#include "common/harness/solve/compare.h"

enum { GPU_SIDE = 8192, CPU_SIDE = 512, GPU_VOLUME_SIDE = 512, CPU_VOLUME_SIDE = 64 };

typedef struct {
    const Options *options;
    Problem problem;
    Expected expected; // only its start is set if nothing is compared on this grid
    double field_bytes, copy_seconds;
} Bench;

static bool takes_part(const Options *options, const Variant *variant) {
    return variant_solves(variant, options->problem) && options_select(options, variant);
}

static const char *any_memory_refusal(const Options *options, Size size) {
    for (const Variant *variant = options->chapter->variants; variant->name; variant++)
        if (takes_part(options, variant) && memory_refusal(options, variant, size))
            return memory_refusal(options, variant, size);
    return NULL;
}

static Size bench_size(const Options *options) {
    Size size = options->size;
    const bool is_volume = options->problem->dimensionality == VOLUME_ONLY;
    const size_t least = is_volume ? CPU_VOLUME_SIDE : CPU_SIDE,
                 own = options->variant->method->bench_side;
    const size_t most = own ? own : is_volume ? GPU_VOLUME_SIDE : GPU_SIDE;
    for (size_t side = backend_is_gpu ? most : least; !options->size.nx; side /= 2) {
        size = variant_size_near(options->variant, options->problem, side);
        if (side <= least || !any_memory_refusal(options, size))
            break;
    }
    if (options->size.nx || option_given(options, "--variant") || options->block.x)
        require_shape(options, size);
    const char *reason = any_memory_refusal(options, size);
    if (reason)
        fail(EXIT_SYSTEM, "%s", reason);
    return size;
}

static long longest_comparison(const Bench *bench) {
    long longest = 0;
    for (const Variant *variant = bench->options->chapter->variants; variant->name; variant++)
        if (takes_part(bench->options, variant)) {
            const Settings settings = options_settings(bench->options, variant, &bench->problem);
            const long iterations = needs_small_grid(bench->options, &bench->problem)
                                        ? brief_iterations(variant, &settings)
                                        : comparison_iterations(variant, &settings);
            longest = iterations > longest ? iterations : longest;
        }
    return longest;
}

// The reference is slow on a grid this large, so variants share its run while they can.
static CheckOutcome check_variant(Bench *bench, const Variant *variant, Settings settings) {
    static const Method *expected_of;
    if (!bench->options->check)
        return CHECK_SKIPPED;
    begin_step("comparing with the CPU");
    if (needs_small_grid(bench->options, &bench->problem) &&
        !matches_on_small_grid(bench->options, variant, &bench->problem))
        return CHECK_FAILED;
    if (variant->method->has_direct_reference)
        return CHECK_PASSED;
    if (expected_of != variant->method) {
        expected_free(&bench->expected);
        bench->expected =
            expected_create(&bench->problem, variant->method, &settings, longest_comparison(bench));
        expected_of = variant->method;
    }
    settings.testing = false;
    return matches_expected(variant, &settings, &bench->expected) ? CHECK_PASSED : CHECK_FAILED;
}

static void report_heading(const Bench *bench) {
    report_facts("Chapter {chapter}: {problem}, {size}, in {precision}, on the {device}{caveat}\n"
                 "A copy of one field takes {copy_seconds} ms: {copy_bytes_per_second} GB/s, "
                 "counting the read and the write.\n\n",
                 FACTS(TEXT("problem", bench->problem.type->name),
                       SIZE("size", problem_size(&bench->problem)),
                       NUMBER("copy_seconds", bench->copy_seconds, .format = "%.3g", .scale = 1e3),
                       NUMBER("copy_bytes_per_second", 2 * bench->field_bytes / bench->copy_seconds,
                              .format = "%.4g", .scale = 1e-9)));
}

// `refusal` says why the variant was not run, or is NULL.
static void report_variant(const Bench *bench, const Variant *variant, CheckOutcome check,
                           Timing timing, const char *refusal) {
    const double seconds = timing.seconds_per_iteration;
    const double extra =
        variant->extra_values ? variant->extra_values(problem_size(&bench->problem)) : 0;
    const Fact facts[] = {
        TEXT("variant", variant->name, .heading = "variant", .width = -16),
        NUMBER("seconds_per_iteration", seconds, .heading = "ms/iteration", .width = 12,
               .format = "%.4g", .scale = 1e3),
        NUMBER("cell_updates_per_second", (double)bench->problem.unknowns / seconds,
               .heading = "G cells/s", .width = 11, .format = "%.4g", .scale = 1e-9),
        NUMBER("words_per_cell", variant->words_per_cell, .heading = "words/cell", .width = 10,
               .format = "%.3g"),
        NUMBER("share_of_copy", variant->words_per_cell / 2 * bench->copy_seconds / seconds,
               .heading = "% of copy", .width = 9, .format = "%.1f", .scale = 100),
        NUMBER("arrays", timing.device_bytes / bench->field_bytes, .heading = "arrays", .width = 8,
               .format = "%.2f"),
        NUMBER("arrays_needed", variant->arrays + extra * sizeof(real) / bench->field_bytes),
        TEXT("check", refusal ? "refused" : check_name(check), .heading = "check", .width = 6),
        refusal ? (Fact)TEXT("reason", refusal, .heading = "") : (Fact){0},
        {0},
    };
    report_row(NULL, facts);
}

// Returns false if the variant is wrong.
static bool bench_variant(Bench *bench, const Variant *variant) {
    const Options *options = bench->options;
    const Size size = problem_size(&bench->problem);
    const char *reason = variant_refusal(variant, options->problem, size, options->block);
    if (reason) {
        report_variant(bench, variant, CHECK_SKIPPED, (Timing){NAN, NAN}, reason);
        return true;
    }
    const Settings settings = options_settings(options, variant, &bench->problem);
    CheckOutcome check = check_variant(bench, variant, settings);
    Timing timing = {NAN, NAN};
    if (check != CHECK_FAILED) {
        begin_step("timing");
        timing = time_solver(variant->solve, &bench->problem, settings, &bench->expected.start);
        if (isnan(timing.seconds_per_iteration)) {
            print_error("%s diverged while it was being timed; try a smaller --omega",
                        variant->name);
            check = CHECK_FAILED;
        }
    }
    end_step();
    report_variant(bench, variant, check, timing, NULL);
    return check != CHECK_FAILED;
}

static int run_bench(const Options *options) {
    if (options->team)
        fail(EXIT_USAGE,
             "--bench times one process; to time several, give --size and --iterations");
    begin_step("setting up");
    const char *device = device_open(options->device);
    const Size size = bench_size(options);
    Bench bench = {options,
                   problem_create(options->problem, size, options->seed, &options->arguments),
                   .field_bytes = (double)(size.nx * size_rows(size) * sizeof(real))};
    longest_comparison(&bench); // reads every variant's settings, so a bad flag precedes any output
    if (!options->check || options->variant->method->has_direct_reference) {
        bench.expected.start = options->problem->start(&bench.problem);
        unknowns_randomise(&bench.problem, &bench.expected.start);
    }
    bench.copy_seconds = device_copy_seconds((size_t)bench.field_bytes);

    end_step();
    report_begin(options, device);
    report_heading(&bench);
    report_open_list("variants");
    bool right = true;
    for (const Variant *variant = options->chapter->variants; variant->name; variant++)
        if (takes_part(options, variant))
            right &= bench_variant(&bench, variant);
    report_close();
    report_end();
    expected_free(&bench.expected);
    problem_free(&bench.problem);
    return exit_status_after_printing(right ? EXIT_SOLVED : EXIT_WRONG);
}

const Mode bench_mode = {
    {"--bench", NULL, "time every variant on a large grid, against a plain copy"},
    run_bench,
    "--problem --variant --size --seed --omega --block --device --check --no-check --json ",
};
