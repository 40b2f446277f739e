// --check-shapes: every variant against its reference, on the grids and blocks that break kernels.
#include <stdio.h>

#include "common/base/fail.h"
#include "common/cuda/device.h"
#include "common/modes/modes.h"
#include "common/run/json.h"
#include "common/solve/compare.h"

typedef struct {
    Size size;
    Block block; // zero for the variant's own
    bool testing, start_given;
} Case;

enum { MAX_CASES = 32 };

static const Block blocks[] = {{1, 1}, {33, 1}, {96, 1}, {1024, 1}, {5, 7}, {32, 32}};

// The long, thin grids test the limits of a launch, which the first iterations reach.
enum { LONG_SIDE = 70000, LONG_ITERATIONS = 2 };

// For a method that is particular about sizes: every one that it takes up to 257 or so, and one
// that it should refuse.
static int list_fitted_cases(const Method *method, Case cases[MAX_CASES]) {
    int count = 0;
    for (size_t side = 2; side <= 256; side *= 2)
        cases[count++] = (Case){square_near(method, side), .testing = true};
    cases[count++] = (Case){{67, 61}, .testing = true};
    cases[count++] = (Case){square_near(method, 64), .testing = true, .start_given = true};
    for (size_t b = 0; b < COUNT_OF(blocks); b++)
        cases[count++] = (Case){square_near(method, 32), blocks[b], .testing = true};
    return count;
}

static int list_cases(const Variant *variant, const ProblemType *type, Case cases[MAX_CASES]) {
    const size_t least = type->smallest_side;
    const size_t x = variant->block.x ? variant->block.x : 32;
    const size_t y = variant->block.y > 1 ? variant->block.y : 4;
    const Size sizes[] = {
        {least, least},
        {least + 1, least + 1},
        {5, 7},
        {67, 61}, // smallest, primes
        {x - 1, 4 * y - 1},
        {x, 4 * y},
        {x + 1, 4 * y + 1}, // about a block
        {x + 3, 4 * y + 3},
        {4 * x - 1, 9},
        {4 * x + 1, 9}, // and of wide threads
        {1024, 5},
        {1025, 5},
        {263, 131},
        {3, LONG_SIDE},
        {LONG_SIDE, 3},
    };

    int count = 0;
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        cases[count++] = (Case){sizes[s], .testing = true};
    cases[count++] = (Case){{131, 37}, .testing = false};
    for (size_t b = 0; b < COUNT_OF(blocks); b++)
        cases[count++] =
            (Case){{blocks[b].x + 131, 11 + 2 * blocks[b].y}, blocks[b], .testing = true};
    cases[count++] =
        (Case){{3, LONG_SIDE}, {1, 1}, .testing = true}; // more rows than a grid has blocks in y
    return count;
}

typedef struct {
    const Options *options;
    int passed, refused, failed;
} Tally;

static void print_case(const Options *options, const Variant *variant, const ProblemType *type,
                       Case c, const char *outcome, const char *reason) {
    if (options->json) {
        json_open(NULL, '{');
        json_text("variant", variant->name);
        json_text("problem", type->name);
        json_pair("size", c.size.nx, c.size.ny);
        json_pair("block", c.block.x, c.block.y);
        json_text("check", outcome);
        json_text("reason", reason);
        json_close();
        return;
    }
    printf("%-16s %-10s size %5zux%-5zu ", variant->name, type->name, c.size.nx, c.size.ny);
    if (c.block.x)
        printf("block %4ux%-2u ", c.block.x, c.block.y);
    else
        printf("%14s", "");
    printf("%s%s%s\n", outcome, reason ? ": " : "", reason ? reason : "");
}

static void run_case(Tally *tally, const Variant *variant, const ProblemType *type, Case c) {
    Options options = *tally->options;
    options.block = c.block;
    const char *reason = variant_refusal(variant, type, c.size, c.block);
    if (reason) {
        tally->refused++;
        print_case(&options, variant, type, c, "refused", reason);
        return;
    }
    Problem problem = problem_create(type, c.size, options.seed, &options.arguments);
    Settings settings = options_settings(&options, variant, &problem);
    settings.testing = c.testing;
    settings.start_given = c.start_given;
    const bool is_long = c.size.nx == LONG_SIDE || c.size.ny == LONG_SIDE;
    const long iterations = is_long ? LONG_ITERATIONS : comparison_iterations(variant, &settings);
    const bool matches = matches_reference(variant, &problem, &settings, iterations);
    problem_free(&problem);
    *(matches ? &tally->passed : &tally->failed) += 1;
    print_case(&options, variant, type, c, matches ? "pass" : "fail", NULL);
}

// A variant's first failure ends its turn: one map is enough to work from.
static void run_cases(Tally *tally, const Variant *variant, const ProblemType *type) {
    Case cases[MAX_CASES];
    const int count = variant->method->sizes ? list_fitted_cases(variant->method, cases)
                                             : list_cases(variant, type, cases);
    const int failed_before = tally->failed;
    for (int c = 0; c < count && tally->failed == failed_before; c++)
        run_case(tally, variant, type, cases[c]);
}

static int check_shapes(const Options *options) {
    const char *device = device_open(options->device);
    if (options->json) {
        json_begin_report(options->chapter->number, device);
        json_open("cases", '[');
    }
    Tally tally = {.options = options};
    for (const Variant *variant = options->chapter->variants; variant->name; variant++)
        for (int p = 0; p < MAX_PROBLEMS && variant->problems[p]; p++)
            if (options_select(options, variant) &&
                (!option_given(options, "--problem") || variant->problems[p] == options->problem))
                run_cases(&tally, variant, variant->problems[p]);

    if (options->json) {
        json_close();
        json_text("check", tally.failed ? "fail" : "pass");
        json_end_report();
    } else {
        printf("%d cases agree with the CPU reference, %d differ, and %d were refused\n",
               tally.passed, tally.failed, tally.refused);
    }
    if (tally.failed)
        suggest_checker(options->chapter->number);
    return exit_status_after_printing(tally.failed ? EXIT_WRONG : EXIT_SOLVED);
}

const Mode check_shapes_mode = {
    {"--check-shapes", NULL, "check every variant on awkward grids and blocks"},
    check_shapes,
    "--problem --variant --seed --omega --device --json ",
};
