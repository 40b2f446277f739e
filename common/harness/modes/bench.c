// --bench: every variant of a chapter on one large grid, set against the speed of a plain copy.
#include <math.h>
#include <stdio.h>

#include "common/harness/base/fail.h"
#include "common/harness/device/backend.h"
#include "common/harness/device/device.h"
#include "common/harness/modes/laps.h"
#include "common/harness/modes/modes.h"
#include "common/harness/run/capacity.h"
#include "common/harness/run/json.h"
#include "common/harness/run/report.h"
#include "common/harness/run/small_grid.h"
#include "common/harness/run/steps.h"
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
    const bool is_volume = options->problem->is_volume;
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

static void print_heading(const Bench *bench, const char *device) {
    const Problem *problem = &bench->problem;
    const double bandwidth = 2 * bench->field_bytes / bench->copy_seconds;
    if (bench->options->json) {
        json_begin_report(bench->options->chapter->number, device);
        json_text("problem", problem->type->name);
        json_size("size", problem_size(problem));
        json_number("copy_seconds", bench->copy_seconds);
        json_number("copy_bytes_per_second", bandwidth);
        json_open("variants", '[');
        return;
    }
    printf("Chapter %02d: %s, %s, in %s, on the %s%s\n", bench->options->chapter->number,
           problem->type->name, size_text(problem_size(problem)), REAL_NAME, device,
           backend_is_gpu ? "" : " (these are not GPU figures)");
    printf("A copy of one field takes %.3g ms: %.4g GB/s, counting the read and the write.\n\n",
           bench->copy_seconds * 1e3, bandwidth / 1e9);
    printf("%-16s %12s %11s %10s %9s %8s  %s\n", "variant", "ms/iteration", "G cells/s",
           "words/cell", "% of copy", "arrays", "check");
}

static void print_row(const Bench *bench, const Variant *variant, CheckOutcome check,
                      Timing timing) {
    const double seconds = timing.seconds_per_iteration;
    const double rate = (double)bench->problem.unknowns / seconds;
    const double share = variant->words_per_cell / 2 * bench->copy_seconds / seconds;
    const double arrays = timing.device_bytes / bench->field_bytes;
    const double extra =
        variant->extra_values ? variant->extra_values(problem_size(&bench->problem)) : 0;
    if (bench->options->json) {
        json_open(NULL, '{');
        json_text("variant", variant->name);
        json_text("check", check_name(check));
        json_number("seconds_per_iteration", seconds);
        json_number("cell_updates_per_second", rate);
        json_number("words_per_cell", variant->words_per_cell);
        json_number("share_of_copy", share);
        json_number("arrays", arrays);
        json_number("arrays_needed", variant->arrays + extra * sizeof(real) / bench->field_bytes);
        json_close();
    } else if (check == CHECK_FAILED) {
        printf("%-16s %54s  fail\n", variant->name, "");
    } else {
        printf("%-16s %12.4g %11.4g %10.3g %9.1f %8.2f  %s\n", variant->name, seconds * 1e3,
               rate / 1e9, variant->words_per_cell, 100 * share, arrays, check_name(check));
        fflush(stdout);
    }
}

static void print_refusal(const Bench *bench, const Variant *variant, const char *reason) {
    if (!bench->options->json) {
        printf("%-16s refused: %s\n", variant->name, reason);
        return;
    }
    json_open(NULL, '{');
    json_text("variant", variant->name);
    json_text("check", "refused");
    json_text("reason", reason);
    json_close();
}

// Returns false if the variant is wrong.
static bool bench_variant(Bench *bench, const Variant *variant) {
    const Options *options = bench->options;
    const Size size = problem_size(&bench->problem);
    const char *reason = variant_refusal(variant, options->problem, size, options->block);
    if (reason) {
        print_refusal(bench, variant, reason);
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
    print_row(bench, variant, check, timing);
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
    print_heading(&bench, device);
    bool right = true;
    for (const Variant *variant = options->chapter->variants; variant->name; variant++)
        if (takes_part(options, variant))
            right &= bench_variant(&bench, variant);
    if (options->json) {
        json_close();
        json_end_report();
    }
    expected_free(&bench.expected);
    problem_free(&bench.problem);
    return exit_status_after_printing(right ? EXIT_SOLVED : EXIT_WRONG);
}

const Mode bench_mode = {
    {"--bench", NULL, "time every variant on a large grid, against a plain copy"},
    run_bench,
    "--problem --variant --size --seed --omega --block --device --check --no-check --json ",
};
