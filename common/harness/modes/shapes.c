// --check-shapes: every variant against its reference, on the grids and blocks that break kernels.
#include <stdio.h>

#include "common/harness/base/fail.h"
#include "common/harness/device/device.h"
#include "common/harness/modes/modes.h"
#include "common/harness/run/report.h"
#include "common/harness/solve/compare.h"

typedef struct {
    Size size;
    Block block; // zero for the variant's own
    bool testing, start_given;
} Case;

enum { MAX_CASES = 32 };

static const Block blocks[] = {{1, 1, 1},    {33, 1, 1}, {96, 1, 1},
                               {1024, 1, 1}, {5, 7, 1},  {32, 32, 1}};

// The long, thin grids test the limits of a launch, which the first iterations reach.
enum { LONG_SIDE = 70000, LONG_ITERATIONS = 2 };

// For a method that is particular about sizes: every one that it takes up to 257 or so, and one
// that it should refuse.
static int list_fitted_cases(const Method *method, Case cases[MAX_CASES]) {
    int count = 0;
    for (size_t side = 2; side <= 256; side *= 2)
        cases[count++] = (Case){square_near(method, side), .testing = true};
    cases[count++] = (Case){{67, 61, 0}, .testing = true};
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
        {least, least, 0},
        {least + 1, least + 1, 0},
        {5, 7, 0},
        {67, 61, 0}, // smallest, primes
        {x - 1, 4 * y - 1, 0},
        {x, 4 * y, 0},
        {x + 1, 4 * y + 1, 0}, // about a block
        {x + 3, 4 * y + 3, 0},
        {4 * x - 1, 9, 0},
        {4 * x + 1, 9, 0}, // and of wide threads
        {1024, 5, 0},
        {1025, 5, 0},
        {263, 131, 0},
        {3, LONG_SIDE, 0},
        {LONG_SIDE, 3, 0},
    };

    int count = 0;
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        cases[count++] = (Case){sizes[s], .testing = true};
    cases[count++] = (Case){{131, 37, 0}, .testing = false};
    for (size_t b = 0; b < COUNT_OF(blocks); b++)
        cases[count++] =
            (Case){{blocks[b].x + 131, 11 + 2 * blocks[b].y, 0}, blocks[b], .testing = true};
    cases[count++] = (Case){
        {3, LONG_SIDE, 0}, {1, 1, 1}, .testing = true}; // more rows than a grid has blocks in y
    return count;
}

static int list_volume_cases(Case cases[MAX_CASES]) {
    const Size sizes[] = {
        {3, 3, 3},         {4, 4, 4},         {5, 7, 11},  // smallest, primes
        {63, 31, 5},       {64, 32, 6},       {65, 33, 7}, // about a tile
        {7, 65, 9},        {131, 67, 13},     {9, 5, 300}, // several, in each direction
        {LONG_SIDE, 3, 3}, {3, LONG_SIDE, 3}, {3, 3, LONG_SIDE},
    };
    const Block deep_blocks[] = {{1, 1, 1}, {33, 1, 1}, {5, 7, 3}, {1024, 1, 1}, {4, 4, 64}};
    int count = 0;
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        cases[count++] = (Case){sizes[s], .testing = true};
    cases[count++] = (Case){{67, 9, 7}, .testing = false};
    for (size_t b = 0; b < COUNT_OF(deep_blocks); b++)
        cases[count++] = (Case){{37, 17, 19}, deep_blocks[b], .testing = true};
    cases[count++] = (Case){{3, LONG_SIDE, 3}, {1, 1, 1}, .testing = true};
    cases[count++] = (Case){{3, 3, LONG_SIDE}, {1, 1, 1}, .testing = true};
    return count;
}

// For a reference that eliminates, whose work grows as the square of a row, or of a plane.
// A file takes only plates or only volumes.
static int list_direct_cases(const ProblemType *type, const Arguments *arguments,
                             Case cases[MAX_CASES]) {
    const Size sizes[] = {
        {1, 1, 0},   {2, 2, 0},    {5, 7, 0},  {33, 31, 0}, {67, 61, 0}, {1, 300, 0},
        {257, 1, 0}, {3, 2049, 0}, {1, 1, 1},  {2, 2, 2},   {5, 7, 11},  {17, 13, 15},
        {33, 1, 9},  {1, 9, 33},   {9, 33, 1}, {3, 3, 300},
    };
    int count = 0;
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        if (!type->size_for || !type->size_for(arguments).nz == !sizes[s].nz)
            cases[count++] = (Case){sizes[s], .testing = true};
    return count;
}

static int list_own_cases(const Size *shapes, const ProblemType *type, Case cases[MAX_CASES]) {
    int count = 0;
    for (const Size *size = shapes; size->nx; size++)
        if (type->dimensionality != (size->nz ? PLATE_ONLY : VOLUME_ONLY))
            cases[count++] = (Case){*size, .testing = true};
    return count;
}

typedef struct {
    const Options *options;
    int passed, refused, failed;
} Tally;

static void report_case(const Variant *variant, const ProblemType *type, Case c,
                        const char *outcome, const char *reason) {
    const Size block = {c.block.x, c.block.y, type->dimensionality == VOLUME_ONLY ? c.block.z : 0};
    report_row(NULL, FACTS(TEXT("variant", variant->name, .heading = "variant", .width = -16),
                           TEXT("problem", type->name, .heading = "problem", .width = -10),
                           SIZE("size", c.size, .heading = "size", .width = -11),
                           SIZE("block", block, .heading = "block", .width = -8),
                           TEXT("check", outcome, .heading = "check"),
                           TEXT("reason", reason, .heading = "")));
}

static void run_case(Tally *tally, const Variant *variant, const ProblemType *type, Case c) {
    Options options = *tally->options;
    options.block = c.block;
    const char *reason = variant_refusal(variant, type, c.size, c.block);
    if (reason) {
        tally->refused++;
        report_case(variant, type, c, "refused", reason);
        return;
    }
    Problem problem = problem_create(type, c.size, options.seed, &options.arguments);
    Settings settings = options_settings(&options, variant, &problem);
    settings.testing = c.testing;
    settings.start_given = c.start_given;
    const bool is_long = c.size.nx == LONG_SIDE || c.size.ny == LONG_SIDE || c.size.nz == LONG_SIDE;
    const long iterations = is_long && settings.telling_iterations != 1
                                ? LONG_ITERATIONS
                                : comparison_iterations(variant, &settings);
    const bool matches = matches_reference(variant, &problem, &settings, iterations);
    problem_free(&problem);
    *(matches ? &tally->passed : &tally->failed) += 1;
    report_case(variant, type, c, matches ? "pass" : "fail", NULL);
}

// A variant's first failure ends its cases: one map is enough to work from.
static void run_cases(Tally *tally, const Variant *variant, const ProblemType *type) {
    Case cases[MAX_CASES];
    const int count = variant->method->shapes ? list_own_cases(variant->method->shapes, type, cases)
                      : variant->method->has_direct_reference
                          ? list_direct_cases(type, &tally->options->arguments, cases)
                      : type->dimensionality == VOLUME_ONLY ? list_volume_cases(cases)
                      : variant->method->sizes ? list_fitted_cases(variant->method, cases)
                                               : list_cases(variant, type, cases);
    const int failed_before = tally->failed;
    for (int c = 0; c < count && tally->failed == failed_before; c++)
        run_case(tally, variant, type, cases[c]);
}

static int check_shapes(const Options *options) {
    report_begin(options, device_open(options->device));
    report_open_list("cases");
    Tally tally = {.options = options};
    for (const Variant *variant = options->chapter->variants; variant->name; variant++)
        for (int p = 0; p < MAX_PROBLEMS && variant->problems[p]; p++)
            if (options_select(options, variant) &&
                (!option_given(options, "--problem") || variant->problems[p] == options->problem))
                run_cases(&tally, variant, variant->problems[p]);

    report_close();
    report_facts(
        formatted("%d cases agree with the CPU reference, %d differ, and %d were refused\n",
                  tally.passed, tally.failed, tally.refused),
        FACTS(TEXT("check", tally.failed ? "fail" : "pass")));
    report_end();
    if (tally.failed)
        suggest_checker(options->chapter->number);
    return exit_status_after_printing(tally.failed ? EXIT_WRONG : EXIT_SOLVED);
}

const Mode check_shapes_mode = {
    {"--check-shapes", NULL, "check every variant on awkward grids and blocks"},
    check_shapes,
    "--problem --variant --seed --omega --device --json ",
};
