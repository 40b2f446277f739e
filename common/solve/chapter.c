#include "common/solve/chapter.h"

#include "common/base/fail.h"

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
    if (size.nx < type->smallest_side || size.ny < type->smallest_side)
        return formatted("%s needs a --size of at least %zu each way", type->name,
                         type->smallest_side);
    if (block.x && !variant->block.x)
        return "its launch shape is fixed; leave out --block";
    return variant->refusal ? variant->refusal(size, block) : NULL;
}

long variant_span(const Variant *variant, const Settings *settings) {
    long span = 1;
    for (int k = 0; variant->knobs && variant->knobs[k].flag.name; k++)
        if (variant->knobs[k].spans_iterations && settings->knobs[k] > span)
            span = settings->knobs[k];
    return span;
}
