// The two checks of a run: one before the solve, one after.
#include <math.h>

#include "common/base/fail.h"
#include "common/run/run.h"
#include "common/solve/compare.h"

bool check_kernels(Run *run) {
    const Variant *variant = run->options->variant;
    if (run->options->check) {
        const long iterations = comparison_iterations(variant, &run->settings);
        run->check = matches_reference(variant, &run->problem, &run->settings, iterations)
                         ? CHECK_PASSED
                         : CHECK_FAILED;
    }
    catch_signals();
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

void check_answer(Run *run) {
    const Method *method = run->options->variant->method;
    Result *result = &run->result;
    if (!isfinite(magnitude_in_units(&run->problem, &run->state)))
        result->verdict = DIVERGED;

    run->converged = result->verdict == CONVERGED;
    if (result->verdict == STALLED) {
        run->floor = method->rounding_floor(&run->problem, &run->settings, &run->state);
        run->converged = result->measure <= run->floor && !option_given(run->options, "--tol");
    }
    if (!run->options->check || result->verdict == INTERRUPTED)
        return;
    if (result->verdict == DIVERGED) {
        run->check = CHECK_FAILED;
        return;
    }

    if (run->converged)
        confirm_stopping_rule(run);
    if (result->measure == NOT_MEASURED)
        result->measure = method->remeasure(&run->problem, &run->settings, &run->state);
    if (run->problem.type->error)
        run->error = run->problem.type->error(&run->problem, &run->state);
}

void run_solve(Run *run) {
    if (check_kernels(run)) {
        run->result = run->options->variant->solve(&run->problem, &run->settings, &run->state);
        check_answer(run);
    }
}
