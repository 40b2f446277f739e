#include "common/harness/solve/chapter.h"

#include <string.h>

#include "common/harness/base/fail.h"

Size variant_size_near(const Variant *variant, const ProblemType *type, size_t side) {
    Size size = square_near(variant->method, side);
    size.nz = type->dimensionality == VOLUME_ONLY ? size.nx : 0;
    return size;
}

bool variant_solves(const Variant *variant, const ProblemType *type) {
    for (int p = 0; p < MAX_PROBLEMS; p++)
        if (variant->problems[p] == type)
            return true;
    return false;
}

const char *variant_refusal(const Variant *variant, const ProblemType *type, Size size,
                            Block block) {
    const SizeRule *sizes = variant->method->sizes;
    if (sizes && sizes->refusal(size))
        return sizes->refusal(size);
    if (size.nx < type->smallest_side || size.ny < type->smallest_side ||
        (size.nz && size.nz < type->smallest_side))
        return formatted("%s needs a --size of at least %zu each way", type->name,
                         type->smallest_side);
    if (block.x && !variant->block.x)
        return "its launch shape is fixed; leave out --block";
    return variant->refusal ? variant->refusal(size, block) : NULL;
}

static long *setting_named(Settings *settings, const char *flag) {
    const struct {
        const char *flag;
        long *value;
    } named[] = {
        {"--pre", &settings->pre_sweeps},
        {"--post", &settings->post_sweeps},
        {"--coarsest", &settings->coarsest_side},
    };
    for (size_t n = 0; n < COUNT_OF(named); n++)
        if (strcmp(flag, named[n].flag) == 0)
            return named[n].value;
    return NULL;
}

void variant_read_knobs(const Variant *variant, const Arguments *arguments, Settings *settings) {
    for (int k = 0; variant->knobs && variant->knobs[k].flag.name; k++) {
        const Knob *knob = &variant->knobs[k];
        const char *name = knob->flag.name;
        settings->knobs[k] = knob->flag.value ? argument_integer(arguments, name, knob->low,
                                                                 knob->high, knob->fallback)
                                              : argument_text(arguments, name) != NULL;
        long *setting = setting_named(settings, name);
        if (setting)
            *setting = settings->knobs[k];
    }
}

long variant_span(const Variant *variant, const Settings *settings) {
    long span = 1;
    for (int k = 0; variant->knobs && variant->knobs[k].flag.name; k++)
        if (variant->knobs[k].spans_iterations && settings->knobs[k] > span)
            span = settings->knobs[k];
    return span;
}
