// The two checks of a run: one before the solve, one after.
#include <math.h>

#include "common/harness/base/fail.h"
#include "common/harness/run/run.h"
#include "common/harness/run/small_grid.h"
#include "common/harness/run/steps.h"
#include "common/harness/solve/compare.h"

static bool matches_on_own_grid(Run *run, CheckExtent extent) {
    const Variant *variant = run->options->variant;
    const long iterations = extent == IN_FULL ? comparison_iterations(variant, &run->settings)
                                              : brief_iterations(variant, &run->settings);
    begin_step("comparing with the CPU");
    run->extent = extent;
    return matches_reference(variant, &run->problem, &run->settings, iterations);
}

// A fast method stops on a residual, and the CPU will find that for itself at every cell. A slow
// one can meet its rule with most of the grid untouched.
static bool answer_will_tell(const Run *run) {
    return run->options->variant->method->converges_fast && run->settings.tolerance != NO_TOLERANCE;
}

static bool kernels_are_right(Run *run) {
    if (!needs_small_grid(run->options, &run->problem))
        return matches_on_own_grid(run, IN_FULL);
    begin_step("comparing on a small grid");
    if (!matches_on_small_grid(run->options, run->options->variant, &run->problem))
        return false;
    if (!can_compare_own_grid(run->options, &run->problem))
        return true;
    if (!answer_will_tell(run))
        return matches_on_own_grid(run, BRIEFLY);
    run->fixed_digest = fixed_values_digest(&run->problem, &run->state);
    return true;
}

bool check_kernels(Run *run) {
    if (run->options->check)
        run->check = kernels_are_right(run) ? CHECK_PASSED : CHECK_FAILED;
    catch_signals();
    begin_step(run->check == CHECK_FAILED ? NULL : "solving");
    return run->check != CHECK_FAILED;
}

static void confirm_stopping_rule(Run *run) {
    const Method *method = run->options->variant->method;
    const double claimed = run->result.measure;
    const double found = method->remeasure(&run->problem, &run->settings, &run->state);
    const double rounding = method->rounding_floor(&run->problem, &run->settings, &run->state);
    if (!(found <= method->growth * claimed + rounding)) {
        print_error("check failed: %s stopped with the %s at %.3g, but in its final field the CPU "
                    "finds %.3g; look at the stopping test and at which array is copied back",
                    run->options->variant->name, method->measure_name(&run->problem), claimed,
                    found);
        run->check = CHECK_FAILED;
    }
}

static void judge_ending(Run *run) {
    const Method *method = run->options->variant->method;
    Result *result = &run->result;
    if (!isfinite(magnitude_in_units(&run->problem, &run->state)))
        result->verdict = DIVERGED;

    run->converged = result->verdict == CONVERGED || result->verdict == AT_ITS_END;
    if (result->verdict == STALLED) {
        run->floor = method->rounding_floor(&run->problem, &run->settings, &run->state);
        run->converged = result->measure <= run->floor && !option_given(run->options, "--tol");
    }
}

// A small residual proves an answer only if the values that are held fixed have not moved.
static bool answer_has_told(const Run *run) {
    return run->converged && run->check == CHECK_PASSED &&
           fixed_values_digest(&run->problem, &run->state) == run->fixed_digest;
}

static void measure_answer(Run *run) {
    const Method *method = run->options->variant->method;
    if (run->result.measure == NOT_MEASURED)
        run->result.measure = method->remeasure(&run->problem, &run->settings, &run->state);
    if (run->problem.type->error)
        run->error = run->problem.type->error(&run->problem, &run->state);
}

void check_answer(Run *run) {
    begin_step("checking the answer");
    judge_ending(run);
    if (run->options->check && run->result.verdict != INTERRUPTED) {
        if (run->result.verdict == DIVERGED)
            run->check = CHECK_FAILED;
        else
            measure_answer(run);
        if (run->converged && run->result.verdict != AT_ITS_END)
            confirm_stopping_rule(run);
        const bool is_owed =
            run->extent == ON_SMALL_GRID_ONLY && can_compare_own_grid(run->options, &run->problem);
        if (is_owed && !answer_has_told(run) && !matches_on_own_grid(run, BRIEFLY))
            run->check = CHECK_FAILED;
    }
    end_step();
}

void run_solve(Run *run) {
    if (check_kernels(run)) {
        run->result = run->options->variant->solve(&run->problem, &run->settings, &run->state);
        check_answer(run);
    }
}
