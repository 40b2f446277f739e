// From the command line to a problem and its starting state.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/device/device.h"
#include "common/harness/formats/npy.h"
#include "common/harness/run/capacity.h"
#include "common/harness/run/output.h"
#include "common/harness/run/run.h"
#include "common/harness/run/steps.h"

static const char *initial_file(const Options *options) {
    const char *text = argument_text(&options->arguments, "--initial");
    return text && has_extension(text, ".npy") ? text : NULL;
}

// A field given in a file sets the size, unless --size does.
Size choose_size(const Options *options) {
    const char *flag = options->problem->sized_by;
    const char *path = flag ? argument_text(&options->arguments, flag) : NULL;
    if (initial_file(options) && (!path || options->problem->default_size))
        path = field_path(initial_file(options), options->problem, options->problem->main_field);
    if (options->size.nx)
        return options->size;
    if (options->problem->size_for)
        return options->problem->size_for(&options->arguments);
    if (options->problem->default_size && !initial_file(options))
        return options->problem->default_size(&options->arguments);
    if (path)
        return read_npy_size(path, options->problem->dimensionality);
    return variant_size_near(options->variant, options->problem, options->problem->default_side);
}

// Those that are fixed, and those that an output would have had no value for.
static unsigned char *values_not_read(const Problem *problem, const State *state, int field) {
    unsigned char *ignored = fixed_values(problem, field, state->fields[field]);
    Field shown = problem->type->shown ? problem->type->shown(problem, state) : (Field){0};
    for (size_t at = 0; shown.values && at < field_count(shown); at++)
        ignored[at] |= isnan(shown.values[at]) != 0;
    field_free(&shown);
    return ignored;
}

static State starting_state(const Options *options, const Problem *problem) {
    const char *text = argument_text(&options->arguments, "--initial");
    State state = problem->type->start(problem);
    if (!text)
        return state;
    if (strcmp(text, "random") == 0) {
        unknowns_randomise(problem, &state);
    } else if (initial_file(options)) {
        for (int f = 0; f < state.count; f++) {
            unsigned char *fixed = values_not_read(problem, &state, f);
            read_npy_rows(state.fields[f], problem->first_row,
                          state.fields[f].ny + size_rows(problem_size(problem)) - problem->rows,
                          field_path(text, problem->type, f), fixed);
            free(fixed);
        }
    } else if (strchr("+-.0123456789", *text) && !strchr(text, '/')) {
        unknowns_fill(problem, &state, argument_number(&options->arguments, "--initial", 0));
    } else {
        fail(EXIT_USAGE, "--initial '%s' is not a number, the word random, or an .npy file", text);
    }
    if (problem->type->settle)
        problem->type->settle(problem, &state);
    return state;
}

static void try_files(const Options *options, Size size) {
    const char *history = argument_text(&options->arguments, "--history");
    for (int at = 0; at < options->arguments.count; at++) {
        const Argument argument = options->arguments.given[at];
        if (strcmp(argument.name, "--output") != 0)
            continue;
        if (options->team && !has_extension(argument.text, ".npy"))
            fail(EXIT_USAGE,
                 "several ranks can write only .npy, and not %s; one rank can convert "
                 "that afterwards, with --initial and --output",
                 argument.text);
        output_try(argument.text, options->problem, size, history);
    }
    if (history)
        history_try(history);
}

// An .npy output may replace the start, which is how a run goes on. So those are tried before the
// start is read, and the other files after.
static void spare_inputs(const Options *options, const Problem *problem, bool start_is_read) {
    for (int at = 0; at < options->arguments.count; at++) {
        const Argument argument = options->arguments.given[at];
        if (strcmp(argument.name, "--history") == 0)
            history_spare_inputs(argument.text);
        if (strcmp(argument.name, "--output") == 0 &&
            !(start_is_read && has_extension(argument.text, ".npy")))
            output_spare_inputs(argument.text, problem);
    }
}

Run run_prepare(const Options *options) {
    begin_step("setting up");
    const Size size = choose_size(options);
    require_shape(options, size);
    options_slice(options, size); // so that a mistake in it is refused at once
    try_files(options, size);

    Run run = {.options = options, .device = device_open(options->device), .error = -1};
    require_memory_for(options, size);

    run.problem = problem_create_strip(options->problem, size, options->seed, &options->arguments,
                                       options->team);
    run.problem.slice = options_slice_in(options, &run.problem);
    run.settings = options_settings(options, options->variant, &run.problem);
    spare_inputs(options, &run.problem, false);
    run.state = starting_state(options, &run.problem);
    spare_inputs(options, &run.problem, true);
    run.monitor = monitor_create(option_given(options, "--history"),
                                 options->variant->method->measure_name(&run.problem));
    run.settings.observer = monitor_observer(run.monitor);
    run.result.measure = NOT_MEASURED;
    end_step();
    return run;
}
