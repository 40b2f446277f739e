// --refine: the same problem on doubled grids, with halved steps if it has any, and the order that
// each result shows.
#include <stdlib.h>
#include <string.h>

#include "common/harness/modes/doubling.h"
#include "common/harness/run/report.h"
#include "common/heat/accuracy/richardson.h"
#include "common/heat/command/problem_file.h"

enum { MOST_REFINED = 12 };
// Differences between grids are small, so each must be solved more closely than usual.
static const double TOLERANCE = 1e-12;
static const double NOISE = 1e-9; // of a result's scale

typedef struct {
    int grids, count;
    bool counts_steps;
    bool is_thin[MOST_REFINED]; // whether something is thinner than the cells
    double iterations[MOST_REFINED];
    struct {
        char *name;
        bool is_estimated;
        double values[MOST_REFINED], noise;
    } results[MAX_VALUES];
} Refinement;

static void solve(Run *run) {
    if (!option_given(run->options, "--tol"))
        run->settings.tolerance = TOLERANCE;
    run_solve_file(run);
}

static bool has_thin_pieces(const Shapes *shapes) {
    bool has_any = shapes->may_hide_more;
    for (int p = DOMAIN_PART; p < HOLE; p++)
        has_any |= shapes->thin_extents[p] > 0.5 * shapes->extents[p];
    return has_any;
}

static void record(void *context, const Run *run) {
    Refinement *refinement = context;
    const Heat *heat = heat_of(&run->problem);
    const Values values = run->problem.type->values(&run->problem, &run->state);
    const int grid = refinement->grids++;
    refinement->counts_steps = run->problem.iteration_name != NULL;
    refinement->iterations[grid] = (double)run->result.iterations;
    refinement->is_thin[grid] = heat && has_thin_pieces(&heat->own.body->shapes);
    for (int v = 0; v < MAX_VALUES && values.list[v].name; v++) {
        if (v == refinement->count)
            refinement->results[refinement->count++].name = strdup(values.list[v].name);
        refinement->results[v].values[grid] = values.list[v].value;
        refinement->results[v].is_estimated = !heat || heat->values->columns[v].unit < AN_EXTENT;
        refinement->results[v].noise = 10 * NOISE * (heat ? heat->values->figures[v].scale : 0) +
                                       NOISE * fabs(values.list[v].value);
    }
}

static Observed observed_in(const Refinement *refinement, int v) {
    const double *values = refinement->results[v].values;
    if (!refinement->results[v].is_estimated || isnan(values[0]))
        return (Observed){NAN, NAN, NULL};
    Observed observed = observe_order(values, refinement->grids, refinement->results[v].noise);
    if (refinement->grids >= 3 && refinement->is_thin[refinement->grids - 3])
        observed.limit = NAN, observed.withheld = "a part is thinner than the cells";
    return observed;
}

static void report_refinement(const Refinement *refinement, const Doubling *doubling) {
    report_text("%-24s", "cells");
    report_open_list("sizes");
    for (int g = 0; g < refinement->grids; g++) {
        report_text(" %13s", size_text(doubling->sizes[g]));
        report_facts("", FACTS(SIZE(BARE, doubling->sizes[g])));
    }
    report_close();
    report_text(" %6s  extrapolated\n%-24s", "order",
                refinement->counts_steps ? "steps" : "iterations");
    report_facts("{iterations}\n",
                 FACTS(NUMBERS("iterations", {refinement->iterations, refinement->grids},
                               .format = " %13.0f")));
    report_open_group("results");
    for (int v = 0; v < refinement->count; v++) {
        const Observed observed = observed_in(refinement, v);
        const bool is_shown = !isnan(refinement->results[v].values[0]);
        const char *sentence = !is_shown               ? ""
                               : observed.withheld     ? "{values} {order}  withheld: {withheld}\n"
                               : isnan(observed.limit) ? "{values}\n"
                                                       : "{values} {order}  {extrapolated}\n";
        report_text("%-*s", is_shown ? 24 : 0, is_shown ? refinement->results[v].name : "");
        report_open_group(refinement->results[v].name);
        report_facts(sentence,
                     FACTS(NUMBERS("values", {refinement->results[v].values, refinement->grids},
                                   .format = " %13.7g"),
                           NUMBER("order", observed.order, .format = "%.2f", .width = 6),
                           NUMBER("extrapolated", observed.limit, .format = "%.9g"),
                           TEXT("withheld", observed.withheld)));
        report_close();
    }
    report_close();
}

static int refine(const Options *options) {
    static Refinement refinement;
    const Size first = choose_size(options);
    Doubling doubling = {
        .count = (int)argument_integer(&options->arguments, "--refine", 2, MOST_REFINED, 0),
        .solve = solve,
        .record = record,
        .context = &refinement};
    Size largest = first;
    for (int g = 0; g < doubling.count; g++)
        doubling.sizes[g] = largest = (Size){first.nx << g, first.ny << g, first.nz << g};
    doubling_begin(options, largest);
    const int status = doubling_run(options, &doubling);
    if (status != EXIT_SOLVED)
        return status;
    report_refinement(&refinement, &doubling);
    report_end();
    return exit_status_after_printing(EXIT_SOLVED);
}

const Mode refine_mode = {
    .flag = {"--refine", "K", "solve on K doubling grids, and show the order of each result"},
    .run = refine,
    .takes = "--problem --variant --size --tol --max-iterations --seed --block --device --check "
             "--no-check --json ",
};
