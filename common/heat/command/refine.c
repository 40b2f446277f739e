// --refine: the same problem on doubled grids, with halved steps if it has any, and what that says
// of each result's error.
#include "common/heat/command/refine.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/device/device.h"
#include "common/harness/run/capacity.h"
#include "common/harness/run/json.h"
#include "common/heat/accuracy/improve.h"
#include "common/heat/accuracy/richardson.h"
#include "common/heat/command/from_file.h"

// Differences between grids are small, so each must be solved more closely than usual.
static const double TOLERANCE = 1e-12;

static void print_table(const Study *study) {
    printf("\n%-24s", "cells");
    for (int g = 0; g < study->grids; g++)
        printf(" %13s", size_text(study->sizes[g]));
    printf(" %6s  %s\n%-24s", "order", "extrapolated",
           study->counts_steps ? "steps" : "iterations");
    for (int g = 0; g < study->grids; g++)
        printf(" %13ld", study->iterations[g]);
    for (int v = 0; v < study->count; v++) {
        if (isnan(study->values[v][0]))
            continue;
        const Estimate e = estimate(study, v);
        printf("\n%-24s", study->names[v]);
        for (int g = 0; g < study->grids; g++)
            printf(" %13.7g", study->values[v][g]);
        if (e.withheld || !isnan(e.limit)) {
            printf(" %6s", isfinite(e.order) ? formatted("%.2f", e.order) : "-");
            printf("  %s",
                   e.withheld ? formatted("withheld: %s", e.withheld) : formatted("%.9g", e.limit));
        }
    }
    putchar('\n');
}

static void print_json(const Study *study) {
    json_open("sizes", '[');
    for (int g = 0; g < study->grids; g++)
        json_size(NULL, study->sizes[g]);
    json_close();
    json_open("results", '{');
    for (int v = 0; v < study->count; v++) {
        const Estimate e = estimate(study, v);
        json_open(study->names[v], '{');
        json_open("values", '[');
        for (int g = 0; g < study->grids; g++)
            json_number(NULL, study->values[v][g]);
        json_close();
        json_number("order", e.order);
        json_number("extrapolated", e.limit);
        json_text("withheld", e.withheld);
        json_close();
    }
    json_close();
    json_end_report();
}

// Finer grids do not cure every misfit, so the results may settle on those of another shape.
static const char *misfit_of(const Body *body) {
    bool fits = body->areas_are_exact;
    for (int p = 0; p < body->description->part_count; p++) {
        const Part *part = &body->parts[p];
        if (p >= FIRST_REGION && part->surface_misfit)
            return "the surface is a staircase";
        fits &= !part->misfit && !part->surface_misfit;
    }
    return fits ? NULL : "the cells do not fit the shape";
}

static int add_grid(Study *study, const Options *options, bool is_finest) {
    Run run = run_prepare(options);
    if (!option_given(options, "--tol"))
        run.settings.tolerance = TOLERANCE;
    if (check_kernels(&run)) {
        run.result = options->variant->solve(&run.problem, &run.settings, &run.state);
        improve_answer(&run);
        check_answer(&run);
    }
    const Values values = options->problem->values(&run.problem, &run.state);
    for (int v = 0; v < MAX_VALUES && values.list[v].name; v++) {
        if (v == study->count)
            study->names[study->count++] = strdup(values.list[v].name);
        study->values[v][study->grids] = values.list[v].value;
    }
    if (is_described(&run.problem))
        study->misfits[study->grids] = misfit_of(body_of(&run.problem));
    study->counts_steps = network_of(&run.problem)->course != NULL;
    study->sizes[study->grids] = options->size;
    study->iterations[study->grids++] = run.result.iterations;
    if (is_finest)
        warn_of_problem(&run);
    return run_close(&run);
}

static Size doubled(Size size, long times) {
    return (Size){size.nx << times, size.ny << times, size.nz << times};
}

static int refine(const Options *given) {
    static Study study;
    const long grids = argument_integer(&given->arguments, "--refine", 2, MOST_GRIDS, 0);
    const Size first = choose_size(given);
    const char *device = device_open(given->device);
    require_memory_for(given, doubled(first, grids - 1));
    for (int g = 0; g < grids; g++) {
        Options options = *given;
        options.size = doubled(first, g);
        const int status = add_grid(&study, &options, g == grids - 1);
        if (status != EXIT_SOLVED)
            return status;
    }
    if (given->json) {
        json_begin_report(given->chapter->number, device);
        print_json(&study);
    } else {
        printf("Chapter %02d, %s: %ld grids, on the %s\n", given->chapter->number,
               given->variant->name, grids, device);
        print_table(&study);
    }
    return exit_status_after_printing(EXIT_SOLVED);
}

const Mode refine_mode = {
    {"--refine", "K", "solve on K doubling grids, and extrapolate each result"},
    refine,
    "--problem --variant --size --tol --max-iterations --seed --block --device --check --no-check "
    "--json ",
};
