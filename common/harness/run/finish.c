// The end of a run: its report, its files and its exit status.
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/run/output.h"
#include "common/harness/run/report.h"
#include "common/harness/run/run.h"
#include "common/harness/run/steps.h"
#include "common/harness/run/summary.h"
#include "common/harness/solve/compare.h"

static void explain_stall(const Run *run) {
    const Result *result = &run->result;
    const char *measure = run->monitor->measure_name;
    if (result->measure <= run->floor)
        print_error(
            "%s cannot reach --tol %g: the %s stalled at its rounding floor, which is up to "
            "%.2g here; give a larger --tol%s",
            REAL_NAME, run->settings.tolerance, measure, run->floor,
            sizeof(real) < sizeof(double) ? " or use double" : "");
    else
        print_error("the %s stalled at %.3g, above both the tolerance and the rounding floor of "
                    "%.2g; try %s",
                    measure, result->measure, run->floor,
                    run->options->variant->method->omega_limit > 0 ? "another --omega"
                                                                   : "another --initial");
}

static void warn_of_doubts(const Run *run) {
    const ProblemType *type = run->problem.type;
    if (!run->converged || !run_has_answer(run))
        return;
    if (run->error > run->problem.far_error)
        print_warning(
            "the stopping rule was met, yet the answer is %.3g from the exact one: a small "
            "%s is not a small error. A smaller --tol gets closer",
            run->error, run->monitor->measure_name);
    const char *doubt = type->doubt ? type->doubt(&run->problem, &run->state) : NULL;
    if (doubt)
        print_warning("%s, yet %s",
                      run->result.verdict == AT_ITS_END ? "the run reached its end"
                                                        : "the stopping rule was met",
                      doubt);
}

static int verdict_status(const Run *run) {
    const Result *result = &run->result;
    if (result->verdict == DIVERGED && run->problem.evolution && run->shortfall) {
        print_error("%s", run->shortfall);
        return EXIT_WRONG;
    }
    if (result->verdict == DIVERGED)
        print_error("the solve diverged: by iteration %ld it was running off to infinity or held "
                    "NaN; %s",
                    result->iterations,
                    option_given(run->options, "--omega")
                        ? "try a smaller --omega"
                        : "look for a race, or a read outside the field");
    if (result->verdict == DIVERGED || run->check == CHECK_FAILED) {
        suggest_checker(run->options->chapter->number);
        return EXIT_WRONG;
    }
    if (result->verdict == INTERRUPTED)
        return 128 + caught_signal();

    if (run->shortfall) {
        print_error("%s", run->shortfall);
        return EXIT_WRONG;
    }
    if (run->converged || run->settings.tolerance == NO_TOLERANCE)
        return EXIT_SOLVED;
    if (result->verdict == STALLED)
        explain_stall(run);
    else if (run->problem.iteration_name)
        print_error("not converged in %s %ld: a solve took all its %ld iterations; raise "
                    "--max-iterations or --tol",
                    run->problem.iteration_name, result->iterations, run->settings.max_iterations);
    else
        print_error(
            "not converged after %ld iterations: the %s is %.3g and the tolerance %g; raise "
            "--max-iterations or --tol",
            result->iterations, run->monitor->measure_name, result->measure,
            run->settings.tolerance);
    return EXIT_WRONG;
}

// A field known to be wrong never replaces a file. One failed file does not cost the others.
static bool write_files(const Run *run) {
    const Arguments *arguments = &run->options->arguments;
    bool written = true;
    if (run_has_answer(run))
        for (int at = 0; at < arguments->count; at++)
            if (strcmp(arguments->given[at].name, "--output") == 0)
                written &= output_write(arguments->given[at].text, &run->problem, &run->state,
                                        run->options->range);
    const char *history = argument_text(arguments, "--history");
    const Team *team = run->problem.team;
    if (history && run->monitor->history.count && (!team || team->rank == 0))
        written &= history_write(history, &run->monitor->history);
    return written;
}

static int close_after_warnings(Run *run) {
    const int status = verdict_status(run);
    state_free(&run->state);
    problem_free(&run->problem);
    monitor_free(run->monitor);
    return status == EXIT_SOLVED && caught_signal() ? 128 + caught_signal() : status;
}

int run_close(Run *run) {
    warn_of_doubts(run);
    return close_after_warnings(run);
}

int run_finish(Run *run) {
    const Field solved = run->state.fields[0];
    const bool shows_a_copy = run->problem.type->shown && run_has_answer(run);
    if (shows_a_copy)
        run->state.fields[0] = run->problem.type->shown(&run->problem, &run->state);
    begin_step("writing the files");
    const bool written = write_files(run);
    begin_step("summing up");
    report_run(run);
    if (shows_a_copy)
        field_free(&run->state.fields[0]);
    run->state.fields[0] = solved;
    warn_of_doubts(run);
    report_end();
    const int status = close_after_warnings(run);
    return exit_status_after_printing(written ? status : EXIT_SYSTEM);
}
