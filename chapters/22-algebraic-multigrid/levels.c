// --levels: what the set-up made, and what it and the solve each cost.
#include <stdlib.h>

#include "common/harness/base/timer.h"
#include "common/harness/device/backend.h"
#include "common/harness/run/json.h"
#include "common/harness/run/report.h"
#include "common/relax.h"
#include "drawing.h"

enum { MOST_LAPS = 3 };

// Solves from the start each time, and leaves the median times in the sample's report.
static Sample timed_sample(Run *run) {
    const int laps = backend_is_gpu ? MOST_LAPS : 1;
    double set_ups[MOST_LAPS], solves[MOST_LAPS];
    Sample sample = {0};
    for (int lap = 0; lap < laps; lap++) {
        sample_free(&sample);
        sample = sample_create(&run->problem, run->state.T);
        run->result = sample_solve(&sample, &run->problem, &run->settings);
        set_ups[lap] = sample.report.set_up_seconds;
        solves[lap] = sample.report.solve_seconds;
    }
    sample.report.set_up_seconds = median(set_ups, laps);
    sample.report.solve_seconds = median(solves, laps);
    sample_download(&sample, run->state.T);
    return sample;
}

static size_t nodes_on(const Sample *sample, int level, size_t cells) {
    int *numbers = allocate(cells, sizeof *numbers), highest = -1;
    require_ok(sample, relax_aggregates(sample->solver, level, numbers));
    for (size_t cell = 0; cell < cells; cell++)
        highest = numbers[cell] > highest ? numbers[cell] : highest;
    free(numbers);
    return (size_t)highest + 1;
}

static double doubles_a_cell(const Run *run, const Sample *sample) {
    return (double)sample->report.device_bytes / (double)field_bytes(run->state.T);
}

static void print_json(const Run *run, const Sample *sample) {
    json_begin_report(run->options->chapter->number, run->device);
    json_size("size", problem_size(&run->problem));
    json_open("nodes", '[');
    for (int level = 0; level < sample->report.levels; level++)
        json_number(NULL, (double)nodes_on(sample, level, field_count(run->state.T)));
    json_close();
    json_number("floating_pieces", (double)sample->report.floating_pieces);
    json_number("iterations", (double)run->result.iterations);
    json_number("set_up_seconds", sample->report.set_up_seconds);
    json_number("solve_seconds", sample->report.solve_seconds);
    json_number("doubles_a_cell", doubles_a_cell(run, sample));
    json_boolean("converged", run->converged);
    json_text("check", check_name(run->check));
    json_end_report();
}

static void print_table(const Run *run, const Sample *sample) {
    printf("Chapter %02d: %s, on the %s%s\n\n%5s %10s\n", run->options->chapter->number,
           size_text(problem_size(&run->problem)), run->device,
           backend_is_gpu ? "" : " (these are not GPU times)", "level", "nodes");
    for (int level = 0; level < sample->report.levels; level++)
        printf("%5d %10zu\n", level, nodes_on(sample, level, field_count(run->state.T)));
    printf("\nset-up  %.3g ms, with %.3g doubles a cell at most, and %zu floating pieces\n",
           1e3 * sample->report.set_up_seconds, doubles_a_cell(run, sample),
           sample->report.floating_pieces);
    printf("solve   %.3g ms for %ld iterations\n", 1e3 * sample->report.solve_seconds,
           run->result.iterations);
    printf("check   %s\n", check_name(run->check));
}

static int show_levels(const Options *options) {
    const char *picture = argument_text(&options->arguments, "--output");
    if (picture)
        drawing_try(picture, choose_size(options));
    Run run = run_prepare(options);
    if (!check_kernels(&run))
        return run_close(&run);
    Sample sample = timed_sample(&run);
    check_answer(&run);
    bool written = true;
    if (run_has_answer(&run)) {
        (options->json ? print_json : print_table)(&run, &sample);
        written = !picture || draw_aggregates(picture, &sample, &run.problem);
    }
    sample_free(&sample);
    const int status = run_close(&run);
    return exit_status_after_printing(written ? status : EXIT_SYSTEM);
}

const Mode levels_mode = {
    {"--levels", NULL, "list the levels, and time the set-up and the solve; --output draws them"},
    show_levels,
    "--problem --size --seed --tol --max-iterations --output --device --no-check --json ",
};
