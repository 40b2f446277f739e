#include "common/harness/modes/contest.h"

#include <math.h>
#include <stdio.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/random.h"
#include "common/harness/device/backend.h"
#include "common/harness/device/device.h"
#include "common/harness/run/capacity.h"
#include "common/harness/run/json.h"

enum { SIDE_ON_CPU = 256 };

static int entries, wrong_entries;

Size contest_begin(const Options *options, size_t side_on_gpu) {
    const size_t side = backend_is_gpu ? side_on_gpu : SIDE_ON_CPU;
    const Size size = options->size.nx ? options->size : (Size){side, side};
    require_shape(options, size);
    const char *device = device_open(options->device);
    require_memory_for(options, size);
    if (options->json) {
        json_begin_report(options->chapter->number, device);
        json_size("size", size);
    } else {
        printf("Chapter %02d: %s, in %s, on the %s%s\n", options->chapter->number, size_text(size),
               REAL_NAME, device, backend_is_gpu ? "" : " (these are not GPU figures)");
    }
    return size;
}

void contest_figure(const Options *options, const char *key, const char *label, double value) {
    if (options->json)
        json_number(key, value);
    else
        printf("%10.4g %s\n", value, label);
}

static void print_heading(const Score *scores) {
    printf("\n%-14s %10s", "variant", "ms");
    for (const Score *score = scores; score->key; score++)
        printf(" %12s", score->label);
    printf("  check\n");
}

void contest_entry(const Options *options, const char *name, bool is_right, double seconds,
                   const Score *scores) {
    const bool is_first = entries++ == 0;
    wrong_entries += !is_right;
    if (options->json) {
        if (is_first)
            json_open("variants", '[');
        json_open(NULL, '{');
        json_text("variant", name);
        json_text("check", is_right ? "pass" : "fail");
        json_number("seconds", is_right ? seconds : NAN);
        for (const Score *score = scores; score->key; score++)
            json_number(score->key, is_right ? score->value : NAN);
        json_close();
        return;
    }
    if (is_first)
        print_heading(scores);
    printf("%-14s %10s", name, is_right ? formatted("%.4g", 1e3 * seconds) : "");
    for (const Score *score = scores; score->key; score++)
        printf(" %12s", is_right ? formatted("%.4g", score->value) : "");
    printf("  %s\n", is_right ? "pass" : "fail");
}

int contest_end(const Options *options) {
    if (options->json) {
        json_close();
        json_end_report();
    }
    return exit_status_after_printing(wrong_entries ? EXIT_WRONG : EXIT_SOLVED);
}

Field contest_field(const Options *options, int number, size_t nx, size_t ny) {
    const Field field = field_create(nx, ny);
    const uint64_t seed = scramble(options->seed) + (uint64_t)number;
    ON_ALL_CORES(field_count(field))
    for (size_t j = 0; j < ny; j++)
        for (size_t i = 0; i < nx; i++)
            AT(field, j, i) = (real)(2 * random_at(seed, j, i) - 1);
    return field;
}
