#include "common/harness/run/small_grid.h"

#include <string.h>

#include "common/harness/solve/compare.h"

enum {
    SMALL_SIDE = 256,
    SMALL_VOLUME_SIDE = 72,
    DIRECT_SIDE = 64,
    DIRECT_VOLUME_SIDE = 16,
    MOST_CELLS_IN_FULL = 1025 * 1025,
    FEWEST_ROWS_A_MEMBER = 4
};

bool can_compare_own_grid(const Options *options, const Problem *problem) {
    return !problem->team && !problem->magnifies_rounding &&
           !options->variant->method->has_direct_reference;
}

bool needs_small_grid(const Options *options, const Problem *problem) {
    return !can_compare_own_grid(options, problem) ||
           (!options->full_check &&
            problem->nx * size_rows(problem_size(problem)) > MOST_CELLS_IN_FULL);
}

static Size small_size(const Method *method, const Problem *problem) {
    size_t side = problem->nz ? SMALL_VOLUME_SIDE : SMALL_SIDE;
    if (method->has_direct_reference)
        side = problem->nz ? DIRECT_VOLUME_SIDE : DIRECT_SIDE;
    while (problem->team && side < FEWEST_ROWS_A_MEMBER * (size_t)problem->team->size)
        side *= 2;
    const Size most = square_near(method, side);
    return (Size){problem->nx < most.nx ? problem->nx : most.nx,
                  problem->ny < most.ny ? problem->ny : most.ny,
                  problem->nz < side ? problem->nz : side};
}

// What a file describes may not fit a smaller grid, so the variant's last other problem stands in.
static const ProblemType *stand_in_for(const ProblemType *type, const Variant *variant) {
    for (int p = MAX_PROBLEMS - 1; type->size_for && p >= 0; p--)
        if (variant->problems[p] && !variant->problems[p]->size_for)
            return variant->problems[p];
    return type;
}

// A file that sets the size fits no other grid, so the problem does without it there.
static Arguments for_any_size(const ProblemType *type, const Arguments *arguments) {
    Arguments kept = {0};
    for (int at = 0; at < arguments->count; at++)
        if (!type->sized_by || strcmp(arguments->given[at].name, type->sized_by) != 0)
            kept.given[kept.count++] = arguments->given[at];
    return kept;
}

bool matches_on_small_grid(const Options *options, const Variant *variant, const Problem *problem) {
    const ProblemType *type = stand_in_for(problem->type, variant);
    const Arguments arguments = for_any_size(type, &options->arguments);
    Problem small =
        problem_create(type, small_size(variant->method, problem), options->seed, &arguments);
    const Settings settings = options_settings(options, variant, &small);
    const bool matches =
        matches_reference(variant, &small, &settings, comparison_iterations(variant, &settings));
    problem_free(&small);
    return matches;
}
