#include "common/harness/run/summary.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/base/timer.h"
#include "common/harness/device/backend.h"
#include "common/harness/problems/evolution.h"
#include "common/harness/run/map.h"
#include "common/harness/run/output.h"
#include "common/harness/run/report.h"
#include "common/harness/run/steps.h"

bool run_has_answer(const Run *run) {
    return run->check != CHECK_FAILED && run->result.verdict != DIVERGED;
}

const char *check_name(CheckOutcome check) {
    return check == CHECK_PASSED ? "pass" : check == CHECK_FAILED ? "fail" : "skipped";
}

static const char *ending(const Run *run) {
    switch (run->result.verdict) {
    case CONVERGED:
        return "converged";
    case STALLED:
        return run->converged ? "converged to the rounding floor" : "stalled";
    case AT_ITS_END:
        return "at its end";
    case INTERRUPTED:
        return "interrupted";
    default:
        return run->settings.tolerance == NO_TOLERANCE ? "as asked" : "not converged";
    }
}

static void report_stop(const Run *run) {
    const Method *method = run->options->variant->method;
    const Result *result = &run->result;
    const bool is_measured = result->measure != NOT_MEASURED, is_shown = run_has_answer(run);
    char sentence[512], omega[64] = "", measure[128] = "", tolerance[64] = "";
    if (method->omega_limit > 0)
        snprintf(omega, sizeof omega, ", omega %.6g", run->settings.omega);
    if (is_measured)
        snprintf(measure, sizeof measure, ": %s {residual}", run->monitor->measure_name);
    const Evolution *evolution = run->problem.evolution;
    if (run->settings.tolerance != NO_TOLERANCE && !(evolution && evolution->end < INFINITY))
        snprintf(tolerance, sizeof tolerance, ", tolerance %g", run->settings.tolerance);
    snprintf(sentence, sizeof sentence,
             "method   {method}%s\nstopped  %s, after {iterations} %s%s%s%s\n", omega, ending(run),
             run->problem.iteration_name ? run->problem.iteration_name : method->iteration_name,
             result->iterations == 1 ? "" : "s", measure, tolerance);
    report_facts(is_shown ? sentence : "",
                 FACTS(TEXT("method", method->name),
                       NUMBER("iterations", (double)result->iterations, .format = "%.0f"),
                       FLAG("converged", is_shown && run->converged && !run->shortfall),
                       NUMBER("residual", is_measured ? result->measure : NAN, .format = "%.4g")));
}

enum { MOST_ON_A_LINE = 4 };

// NAME.min, NAME.mean and NAME.max share a line. Returns the length of NAME, or else 0.
static int stem_of_spread(const Values *values, int v) {
    const char *name = values->list[v].name, *dot = strrchr(name, '.');
    const int stem = dot && strcmp(dot, ".min") == 0 ? (int)(dot - name) : 0;
    static const char *const others[] = {".mean", ".max"};
    for (int n = 1; n <= 2 && stem; n++)
        if (v + n == MAX_VALUES || !values->list[v + n].name ||
            strcmp(values->list[v + n].name, formatted("%.*s%s", stem, name, others[n - 1])) != 0)
            return 0;
    return stem;
}

// JSON has the uncertainties and the reasons in groups of their own.
static void report_value(const Value *value) {
    report_number(value->name, value->value, value->why_null ? NULL : "%.7g");
    if (value->why_null)
        report_text("none: %s", value->why_null);
    else if (value->uncertainty > 0)
        report_text(" \u00b1 %.2g", value->uncertainty);
}

static void report_many_values(const Values *values) {
    for (int v = 0; v < MAX_VALUES && values->list[v].name;) {
        const Value *first = &values->list[v];
        const int stem = stem_of_spread(values, v), count = stem ? 3 : 1;
        const bool is_shown = !stem || !isnan(first->value); // or there is no such surface
        if (is_shown)
            report_text("%-8s %-24.*s ", v == 0 ? "values" : "",
                        stem ? stem : (int)strlen(first->name), first->name);
        for (const Value *value = first; value < first + count; value++) {
            if (!is_shown) {
                report_number(value->name, NAN, NULL);
                continue;
            }
            if (stem)
                report_text("%s ", value->name + stem + 1);
            report_value(value);
            report_text(value + 1 < first + count ? ", " : "\n");
        }
        v += count;
    }
}

static void report_uncertainties(const Values *values) {
    const Value *end = values->list + MAX_VALUES;
    report_open_group("uncertainty");
    for (const Value *value = values->list; value < end && value->name; value++)
        report_number(value->name, isnan(value->value) ? NAN : value->uncertainty, NULL);
    report_close();
    report_open_group("why_null");
    for (const Value *value = values->list; value < end && value->name; value++)
        if (value->why_null)
            report_facts("", FACTS(TEXT(value->name, value->why_null)));
    report_close();
}

static void report_few_values(const Values *values) {
    for (int v = 0; values->list[v].name; v++) {
        report_text("%s%s ", v == 0 ? "values   " : ", ", values->list[v].name);
        report_value(&values->list[v]);
    }
    report_text("\n");
}

static void report_values(const Run *run, const Values *values) {
    report_open_group("values");
    if (run_has_answer(run))
        (values->list[MOST_ON_A_LINE].name ? report_many_values : report_few_values)(values);
    report_close();
    if (values->are_estimated)
        report_uncertainties(values);
    if (run_has_answer(run) && run->problem.type->report)
        run->problem.type->report(&run->problem);
    const bool is_shown = run->error >= 0 && run_has_answer(run);
    report_facts(is_shown ? formatted("error    {error} (%s)\n", run->problem.type->error_name)
                          : "",
                 FACTS(NUMBER("error", run->error >= 0 ? run->error : NAN, .format = "%.3g")));
}

static const struct {
    const char *name, *words;
} extents[] = {
    [ON_SMALL_GRID_ONLY] = {"small-grid", "on a small grid"},
    [BRIEFLY] = {"brief", "on a small grid and briefly on this one"},
    [IN_FULL] = {"full", "in full"},
};

static const char *check_sentence(const Run *run) {
    if (!run_has_answer(run))
        return run->result.verdict == DIVERGED ? "check    diverged: no answer and no timing\n"
                                               : "check    fail: no answer and no timing\n";
    if (run->check == CHECK_SKIPPED)
        return "check    skipped (--no-check)\n";
    return formatted(
        "check    pass: agrees with the CPU reference %s%s\n", extents[run->extent].words,
        run->converged && run->result.verdict != AT_ITS_END ? ", and the CPU confirms the stop"
                                                            : "");
}

static void report_time(const Run *run) {
    const double seconds = run_has_answer(run) ? run->result.seconds : NAN;
    const double rate = (double)run->problem.unknowns * (double)run->result.iterations / seconds;
    const char *sentence =
        formatted("time     {seconds} %s, {cell_updates_per_second} %c cell updates a second%s\n"
                  "total    %.3g s, with the set-up%s\n",
                  seconds < 1 ? "ms" : "s", rate < 1e9 ? 'M' : 'G',
                  backend_is_gpu ? "" : " (on the cpu backend: not a GPU figure)",
                  seconds_since_start(), run->check == CHECK_SKIPPED ? "" : " and the checks");
    report_facts(run_has_answer(run) ? sentence : "",
                 FACTS(NUMBER("seconds", seconds, .format = "%.3g", .scale = seconds < 1 ? 1e3 : 1),
                       NUMBER("cell_updates_per_second", rate, .format = "%.3g",
                              .scale = rate < 1e9 ? 1e-6 : 1e-9)));
}

static void report_heading(const Run *run) {
    const Problem *problem = &run->problem;
    report_facts(
        "Chapter {chapter}, {variant}: ",
        FACTS(TEXT("variant", run->options->variant->name), TEXT("problem", problem->type->name)));
    report_text("%s, ", problem->title);
    report_facts("{size}, in {precision}, on the {device}",
                 FACTS(SIZE("size", problem_size(problem))));
    report_text("%s\n", problem->team ? formatted(", as %d ranks", problem->team->size) : "");
}

static void print_picture(const Problem *problem, const View *view) {
    putchar('\n');
    if (problem->nz)
        printf("  The slice %c = %zu:\n", problem->slice.axis, problem->slice.index);
    const Sheet sheet = sheet_of_view(problem, view);
    const double aspect = sheet.mesh.axes[Y_AXIS].length / sheet.mesh.axes[X_AXIS].length;
    print_map(&sheet, aspect, !problem->team); // mpirun makes any stdout look like a terminal
    putchar('\n');
}

void report_run(const Run *run) {
    const Options *options = run->options;
    const Problem *problem = &run->problem;
    const Values values =
        run_has_answer(run) ? problem->type->values(problem, &run->state) : (Values){0};
    View view =
        run_has_answer(run) && !options->json ? problem_view(problem, &run->state) : (View){0};
    end_step();
    report_begin(options, run->device);
    report_heading(run);
    if (view.shade.values)
        print_picture(problem, &view);
    view_free(&view);
    report_stop(run);
    report_values(run, &values);
    report_facts(check_sentence(run),
                 FACTS(TEXT("check", check_name(run->check)),
                       TEXT("check_extent",
                            run->check == CHECK_SKIPPED ? NULL : extents[run->extent].name)));
    report_time(run);
    if (options->arguments.count == 0 && run_has_answer(run))
        report_text("next     %s %s\n", options->program, options->chapter->next);
}
