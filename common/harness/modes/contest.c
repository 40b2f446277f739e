#include "common/harness/modes/contest.h"

#include <math.h>
#include <stdio.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/random.h"
#include "common/harness/device/backend.h"
#include "common/harness/device/device.h"
#include "common/harness/run/capacity.h"
#include "common/harness/run/report.h"

enum { SIDE_ON_CPU = 256 };

static int entries, wrong_entries;

Size contest_begin(const Options *options, size_t side_on_gpu) {
    const size_t side = backend_is_gpu ? side_on_gpu : SIDE_ON_CPU;
    const Size size = options->size.nx ? options->size : (Size){side, side};
    require_shape(options, size);
    const char *device = device_open(options->device);
    require_memory_for(options, size);
    report_begin(options, device);
    report_facts("Chapter {chapter}: {size}, in {precision}, on the {device}{caveat}\n",
                 FACTS(SIZE("size", size)));
    return size;
}

void contest_figure(const char *key, const char *label, double value) {
    report_number(key, value, "%10.4g");
    report_text(" %s\n", label);
}

void contest_entry(const char *name, bool is_right, double seconds, const Score *scores) {
    if (entries++ == 0) {
        report_text("\n");
        report_open_list("variants");
    }
    wrong_entries += !is_right;
    Fact facts[MOST_SCORES + 4] = {
        TEXT("variant", name, .heading = "variant", .width = -14),
        NUMBER("seconds", is_right ? seconds : NAN, .heading = "ms", .width = 10, .format = "%.4g",
               .scale = 1e3),
    };
    Fact *next = &facts[2];
    for (const Score *score = scores; score < scores + MOST_SCORES && score->key; score++)
        *next++ = (Fact)NUMBER(score->key, is_right ? score->value : NAN, .heading = score->label,
                               .width = 12, .format = "%.4g");
    *next = (Fact)TEXT("check", is_right ? "pass" : "fail", .heading = "check", .width = 6);
    report_row(NULL, facts);
}

int contest_end(void) {
    report_close();
    report_end();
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
