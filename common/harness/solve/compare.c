#include "common/harness/solve/compare.h"

#include <math.h>
#include <stdio.h>

#include "common/harness/base/fail.h"
#include "common/harness/device/backend.h"
#include "common/harness/solve/differences.h"

long comparison_iterations(const Variant *variant, const Settings *settings) {
    if (settings->telling_iterations)
        return settings->telling_iterations;
    return variant->method->converges_fast ? 3 : 2 * variant_span(variant, settings) + 3;
}

// On a large grid, a float's rounding of the first correction takes two more cycles to die down.
long brief_iterations(const Variant *variant, const Settings *settings) {
    if (variant->corrects_in_float || settings->telling_iterations == 1)
        return comparison_iterations(variant, settings);
    return iterations_allowed(&(Result){0}, settings, variant_span(variant, settings)) + 1;
}

static Result run_exactly(long iterations, Solver *solve, const Problem *problem, Settings settings,
                          State *state, History *history) {
    settings.tolerance = NO_TOLERANCE;
    settings.max_iterations = iterations;
    settings.observer = history ? history_observer(history) : (Observer){0};
    return solve(problem, &settings, state);
}

Expected expected_create(const Problem *problem, const Method *method, const Settings *settings,
                         long iterations) {
    Expected expected = {problem, problem->type->start(problem), .iterations = iterations};
    if (!method->has_direct_reference)
        unknowns_randomise(problem, &expected.start);
    expected.end = state_copy(&expected.start);
    run_exactly(iterations, method->reference, problem, *settings, &expected.end,
                &expected.history);

    const double magnitude = larger(magnitude_in_units(problem, &expected.start),
                                    magnitude_in_units(problem, &expected.end));
    const double roundings = method->roundings(problem, settings, iterations);
    expected.magnitude = larger(magnitude, problem->magnitude);
    expected.tolerance = roundings * REAL_EPSILON * expected.magnitude;
    expected.measure_tolerance =
        (double)iterations * larger(method->rounding_floor(problem, settings, &expected.start),
                                    method->rounding_floor(problem, settings, &expected.end));
    return expected;
}

void expected_free(Expected *expected) {
    state_free(&expected->start);
    state_free(&expected->end);
    history_free(&expected->history);
}

// Reruns both solvers for 1, 2, ... `last` iterations, and prints the first difference, if any.
static bool print_first_difference(const Variant *variant, const Settings *settings,
                                   const Expected *expected, long last) {
    const Problem *problem = expected->problem;
    bool differ = false;
    for (long count = 1; count <= last && !differ; count++) {
        State state = state_copy(&expected->start), reference = state_copy(&expected->start);
        run_exactly(count, variant->method->reference, problem, *settings, &reference, NULL);
        run_exactly(count, variant->solve, problem, *settings, &state, NULL);
        differ = states_differ(problem, &state, &reference, expected->tolerance);
        if (differ)
            print_differences(variant->name, count, problem, &state, &reference,
                              expected->tolerance);
        state_free(&state);
        state_free(&reference);
    }
    return differ;
}

// The fields agree, so a wrong measure points at the reduction.
static bool measures_agree(const Variant *variant, const History *history,
                           const Expected *expected) {
    for (size_t r = 0; r < history->count; r++) {
        const Reading found = history->readings[r];
        const double wanted = expected->history.readings[found.iteration - 1].measure;
        const double summation = 64 * REAL_EPSILON * wanted;
        if (!(fabs(found.measure - wanted) <= expected->measure_tolerance + summation)) {
            print_error("check failed: after iteration %ld, %s gives the %s as %.*g, and the CPU "
                        "reference as %.*g. The fields agree, so look at how it is gathered",
                        found.iteration, variant->name,
                        variant->method->measure_name(expected->problem), REAL_DIGITS,
                        found.measure, REAL_DIGITS, wanted);
            return false;
        }
    }
    return true;
}

static bool is_right(const Variant *variant, const Settings *settings, const Expected *expected,
                     const State *state, Result result, const History *history) {
    const long asked = expected->iterations;
    if (result.verdict == DIVERGED && result.iterations < asked) // it stopped at a NaN
        return !print_first_difference(variant, settings, expected, result.iterations) &&
               measures_agree(variant, history, expected);
    if (result.iterations != asked) {
        print_error("check failed: %s counted %ld iterations when asked for %ld", variant->name,
                    result.iterations, asked);
        return false;
    }
    if (states_differ(expected->problem, state, &expected->end, expected->tolerance)) {
        if (!print_first_difference(variant, settings, expected, asked - 1))
            print_differences(variant->name, asked, expected->problem, state, &expected->end,
                              expected->tolerance);
        return false;
    }
    if (settings->testing && history->count == 0) {
        print_error("check failed: %s gave keep_going() no measure", variant->name);
        return false;
    }
    return measures_agree(variant, history, expected);
}

static bool is_free_of_faults(const Variant *variant, int found_before) {
    if (backend_faults_found() == found_before)
        return true;
    print_error("check failed: %s has the faults that are reported above", variant->name);
    return false;
}

// Solves as far as rounding allows, and then looks at nothing but the answer.
static bool answer_matches(const Variant *variant, Settings settings, const Expected *expected) {
    settings.tolerance = REAL_EPSILON / 10;
    settings.max_iterations = settings.patience = settings.long_patience = 100;
    settings.observer = (Observer){0};
    settings.steps = expected->iterations;
    State state = state_copy(&expected->start);
    const int faults = backend_faults_found();
    variant->solve(expected->problem, &settings, &state);
    const bool differ =
        states_differ(expected->problem, &state, &expected->end, expected->tolerance);
    if (differ)
        print_differences(variant->name, 0, expected->problem, &state, &expected->end,
                          expected->tolerance);
    state_free(&state);
    return is_free_of_faults(variant, faults) && !differ;
}

static bool matches_once(const Variant *variant, const Settings *settings,
                         const Expected *expected) {
    if (variant->method->has_direct_reference)
        return answer_matches(variant, *settings, expected);
    State state = state_copy(&expected->start);
    History history = {0};
    const int faults = backend_faults_found();
    const Result result = run_exactly(expected->iterations, variant->solve, expected->problem,
                                      *settings, &state, &history);
    const bool matches = is_free_of_faults(variant, faults) &&
                         is_right(variant, settings, expected, &state, result, &history);
    history_free(&history);
    state_free(&state);
    return matches;
}

// A correction, which can be as large as the field, is rounded to float a few times on its way.
static Expected allowing_for(const Variant *variant, Expected expected) {
    if (variant->corrects_in_float) {
        expected.tolerance += 4 * FLT_EPSILON * expected.magnitude;
        expected.measure_tolerance *= 1 + FLT_EPSILON / REAL_EPSILON / (double)expected.iterations;
    }
    return expected;
}

bool matches_expected(const Variant *variant, const Settings *settings, const Expected *exact) {
    const Expected expected = allowing_for(variant, *exact);
    if (!matches_once(variant, settings, &expected))
        return false;
    if (backend_is_gpu)
        return true;

    backend_reverse_threads(true);
    const bool matches = matches_once(variant, settings, &expected);
    backend_reverse_threads(false);
    if (!matches)
        fprintf(message_stream(),
                "The answer is right with the threads run first to last, and wrong with "
                "them reversed: that is a race.\n");
    return matches;
}

bool matches_reference(const Variant *variant, const Problem *problem, const Settings *settings,
                       long iterations) {
    Expected expected = expected_create(problem, variant->method, settings, iterations);
    const bool matches = matches_expected(variant, settings, &expected);
    expected_free(&expected);
    return matches;
}

void suggest_checker(int chapter) {
    if (backend_faults_found() == 0)
        fprintf(message_stream(),
                "make sanitize%02d%s looks for races, overruns and unwritten memory, and gives "
                "their lines.\n",
                chapter, backend_is_gpu ? " BACKEND=cpu" : "");
}
