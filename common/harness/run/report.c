#include "common/harness/run/report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/base/timer.h"
#include "common/harness/device/backend.h"
#include "common/harness/run/json.h"
#include "common/harness/run/map.h"
#include "common/harness/run/output.h"
#include "common/harness/run/steps.h"

bool run_has_answer(const Run *run) {
    return run->check != CHECK_FAILED && run->result.verdict != DIVERGED;
}

const char *check_name(CheckOutcome check) {
    return check == CHECK_PASSED ? "pass" : check == CHECK_FAILED ? "fail" : "skipped";
}

static double update_rate(const Run *run) {
    return (double)run->problem.unknowns * (double)run->result.iterations / run->result.seconds;
}

static const char *ending(const Run *run) {
    switch (run->result.verdict) {
    case CONVERGED:
        return "converged";
    case STALLED:
        return run->converged ? "converged to the rounding floor" : "stalled";
    case INTERRUPTED:
        return "interrupted";
    default:
        return run->settings.tolerance == NO_TOLERANCE ? "as asked" : "not converged";
    }
}

static void print_stop(const Run *run) {
    const Method *method = run->options->variant->method;
    printf("method   %s", method->name);
    if (method->omega_limit > 0)
        printf(", omega %.6g", run->settings.omega);
    printf("\nstopped  %s, after %ld %s%s", ending(run), run->result.iterations,
           run->problem.iteration_name ? run->problem.iteration_name : method->iteration_name,
           run->result.iterations == 1 ? "" : "s");
    if (run->result.measure != NOT_MEASURED)
        printf(": %s %.4g", run->monitor->measure_name, run->result.measure);
    if (run->settings.tolerance != NO_TOLERANCE)
        printf(", tolerance %g", run->settings.tolerance);
    putchar('\n');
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

static void print_many_values(const Values *values) {
    for (int v = 0; v < MAX_VALUES && values->list[v].name; v++) {
        const char *lead = v == 0 ? "values" : "", *name = values->list[v].name;
        const int stem = stem_of_spread(values, v);
        if (!stem)
            printf("%-8s %-24s %.7g\n", lead, name, values->list[v].value);
        else if (!isnan(values->list[v].value))
            printf("%-8s %-24.*s min %.7g, mean %.7g, max %.7g\n", lead, stem, name,
                   values->list[v].value, values->list[v + 1].value, values->list[v + 2].value);
        v += stem ? 2 : 0;
    }
}

static void print_few_values(const Values *values) {
    for (int v = 0; values->list[v].name; v++)
        printf("%s%s %.7g", v == 0 ? "values   " : ", ", values->list[v].name,
               values->list[v].value);
    putchar('\n');
}

static void print_values(const Run *run, const Values *values) {
    const ProblemType *type = run->problem.type;
    if (values->list[MOST_ON_A_LINE].name)
        print_many_values(values);
    else
        print_few_values(values);
    if (run->error >= 0)
        printf("error    %.3g (%s)\n", run->error, type->error_name);
}

static const struct {
    const char *name, *words;
} extents[] = {
    [ON_SMALL_GRID_ONLY] = {"small-grid", "on a small grid"},
    [BRIEFLY] = {"brief", "on a small grid and briefly on this one"},
    [IN_FULL] = {"full", "in full"},
};

static void print_check(const Run *run) {
    if (run->check == CHECK_SKIPPED)
        printf("check    skipped (--no-check)\n");
    else
        printf("check    pass: agrees with the CPU reference %s%s\n", extents[run->extent].words,
               run->converged ? ", and the CPU confirms the stop" : "");
}

static void print_time(const Run *run) {
    const double seconds = run->result.seconds, rate = update_rate(run);
    printf("time     %.3g %s, %.3g %c cell updates a second%s\n",
           seconds < 1 ? seconds * 1e3 : seconds, seconds < 1 ? "ms" : "s",
           rate < 1e9 ? rate / 1e6 : rate / 1e9, rate < 1e9 ? 'M' : 'G',
           backend_is_gpu ? "" : " (on the cpu backend: not a GPU figure)");
    printf("total    %.3g s, with the set-up%s\n", seconds_since_start(),
           run->check == CHECK_SKIPPED ? "" : " and the checks");
}

static void print_heading(const Run *run) {
    const Problem *problem = &run->problem;
    end_step();
    printf("Chapter %02d, %s: %s, %s, in %s, on the %s%s\n", run->options->chapter->number,
           run->options->variant->name, problem->title, size_text(problem_size(problem)), REAL_NAME,
           run->device, problem->team ? formatted(", as %d ranks", problem->team->size) : "");
}

void print_report(const Run *run) {
    const Options *options = run->options;
    const Problem *problem = &run->problem;
    if (!run_has_answer(run)) {
        print_heading(run);
        printf("check    %s: no answer and no timing\n",
               run->result.verdict == DIVERGED ? "diverged" : "fail");
        return;
    }
    const Values values = problem->type->values(problem, &run->state);
    View view = problem_view(problem, &run->state);
    print_heading(run);
    putchar('\n');
    if (problem->nz)
        printf("  The slice %c = %zu:\n", problem->slice.axis, problem->slice.index);
    const Sheet sheet = sheet_of_view(problem, view.shade);
    const double width = sheet_axis(&sheet, X_AXIS).length,
                 height = sheet_axis(&sheet, Y_AXIS).length;
    print_map(&sheet, problem->team ? (double)problem->ny / (double)problem->nx : height / width,
              !problem->team); // mpirun makes any stdout look like a terminal
    view_free(&view);
    putchar('\n');
    print_stop(run);
    print_values(run, &values);
    print_check(run);
    print_time(run);
    if (options->arguments.count == 0)
        printf("next     %s %s\n", options->program, options->chapter->next);
}

void print_json_report(const Run *run) {
    const bool answered = run_has_answer(run);
    const Values values = run->problem.type->values(&run->problem, &run->state);
    end_step();
    json_begin_report(run->options->chapter->number, run->device);
    json_text("variant", run->options->variant->name);
    json_text("problem", run->problem.type->name);
    json_text("method", run->options->variant->method->name);
    json_size("size", problem_size(&run->problem));
    json_number("iterations", (double)run->result.iterations);
    json_boolean("converged", answered && run->converged);
    json_number("residual", run->result.measure == NOT_MEASURED ? NAN : run->result.measure);
    json_number("error", run->error >= 0 ? run->error : NAN);
    json_text("check", check_name(run->check));
    json_text("check_extent", run->check == CHECK_SKIPPED ? NULL : extents[run->extent].name);
    json_number("seconds", answered ? run->result.seconds : NAN);
    json_number("cell_updates_per_second", answered ? update_rate(run) : NAN);
    json_open("values", '{');
    for (int v = 0; answered && v < MAX_VALUES && values.list[v].name; v++)
        json_number(values.list[v].name, values.list[v].value);
    json_close();
    json_end_report();
}
