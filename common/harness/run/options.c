#include "common/harness/run/options.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/device/device.h"
#include "common/harness/run/flags.h"
#include "common/harness/run/output.h"

// Kernels hold a row or a column in an int, with room to step past the end.
enum { LONGEST_SIDE = 1 << 30, LARGEST_BLOCK = 1024, DEEPEST_BLOCK = 64 };
static const long MOST_ITERATIONS = 1000000000;

bool option_given(const Options *options, const char *name) {
    return argument_text(&options->arguments, name) != NULL;
}

// The default is the first, or the first that takes a file if one is given.
static const ProblemType *choose_problem(const Chapter *chapter, const Arguments *arguments) {
    const char *name = argument_text(arguments, "--problem");
    const ProblemType *types[MAX_CHAPTER_PROBLEMS + 1];
    collect_problems(chapter, types);
    for (int p = 0; types[p]; p++)
        if (name ? strcmp(name, types[p]->name) == 0
                 : !argument_text(arguments, FILE_FLAG) || flag_find(types[p]->flags, FILE_FLAG))
            return types[p];
    fail(EXIT_USAGE, "chapter %02d has no problem '%s'; --help lists those that it solves",
         chapter->number, name);
}

static bool has_knob(const Variant *variant, const char *name) {
    for (const Knob *knob = variant->knobs; knob && knob->flag.name; knob++)
        if (strcmp(knob->flag.name, name) == 0)
            return true;
    return false;
}

// Whether the command gives a flag that another variant takes, and this one does not.
static bool lacks_a_flag(const Variant *variant, const Chapter *chapter,
                         const Arguments *arguments) {
    for (int at = 0; at < arguments->count; at++) {
        const char *name = arguments->given[at].name;
        const bool is_block = strcmp(name, "--block") == 0;
        for (const Variant *other = chapter->variants; other->name; other++)
            if (is_block ? other->block.x && !variant->block.x
                         : has_knob(other, name) && !has_knob(variant, name))
                return true;
    }
    return false;
}

// The default is the last that takes the flags given.
static const Variant *choose_variant(const Chapter *chapter, const ProblemType *type,
                                     const Arguments *arguments) {
    const char *name = argument_text(arguments, "--variant");
    const Variant *chosen = NULL;
    for (const Variant *variant = chapter->variants; variant->name; variant++)
        if (variant_solves(variant, type) &&
            (name ? strcmp(name, variant->name) == 0
                  : !chosen || !lacks_a_flag(variant, chapter, arguments)))
            chosen = variant;
    if (!chosen)
        fail(EXIT_USAGE, "chapter %02d has no variant '%s' for %s; choose from: %s",
             chapter->number, name, type->name, variant_names(chapter, type));
    return chosen;
}

static Size read_size(const Arguments *arguments, const ProblemType *type) {
    const int sides = type->dimensionality == VOLUME_ONLY ? 3 : 2;
    const int most = type->dimensionality == PLATE_ONLY ? 2 : 3;
    long shape[3] = {0, 0, 0};
    const int count = argument_sides(arguments, "--size", LONGEST_SIDE, most, shape);
    if (count > 1 && count < sides)
        fail(EXIT_USAGE, "%s is a volume, so --size needs one side or three, as in 64x48x32",
             type->name);
    for (int side = 1; count == 1 && side < sides; side++)
        shape[side] = shape[0];
    return (Size){(size_t)shape[0], (size_t)shape[1], (size_t)shape[2]};
}

static Block read_block(const Arguments *arguments, const ProblemType *type) {
    long shape[3] = {0, 1, 1};
    if (!argument_sides(arguments, "--block", LARGEST_BLOCK,
                        type->dimensionality == VOLUME_ONLY ? 3 : 2, shape))
        return (Block){0};
    const long threads = shape[0] * shape[1] * shape[2];
    if (threads > LARGEST_BLOCK)
        fail(EXIT_USAGE, "--block %s is %ld threads, and a block holds at most %d",
             argument_text(arguments, "--block"), threads, LARGEST_BLOCK);
    if (shape[2] > DEEPEST_BLOCK)
        fail(EXIT_USAGE, "a block is at most %d threads deep in z", DEEPEST_BLOCK);
    return (Block){(unsigned)shape[0], (unsigned)shape[1], (unsigned)shape[2]};
}

static bool is_in_metres(const char *slice) {
    return slice && *slice && slice[strlen(slice) - 1] == 'm';
}

Slice options_slice(const Options *options, Size size) {
    const char *given = argument_text(&options->arguments, "--slice"), *text = given ? given : "z";
    if (given && !size.nz)
        fail(EXIT_USAGE, "--slice is for a volume, and %s is a plate; leave it out",
             size_text(size));
    if (!strchr("xyz", *text) || (text[1] && text[1] != '='))
        fail(EXIT_USAGE, "--slice '%s' is not x, y or z, or one with an index as in z=8", text);
    const size_t side = *text == 'x' ? size.nx : *text == 'y' ? size.ny : size.nz;
    const Arguments index = {text[1] && !is_in_metres(text) ? 1 : 0,
                             {{"--slice", text[1] ? text + 2 : ""}}};
    return (Slice){*text,
                   (size_t)argument_integer(&index, "--slice", 0, (long)side - 1, (long)side / 2)};
}

Slice options_slice_in(const Options *options, const Problem *problem) {
    Slice slice = options_slice(options, problem_size(problem));
    const char *text = argument_text(&options->arguments, "--slice");
    if (!is_in_metres(text))
        return slice;
    const Axis axis = problem->mesh.axes[slice.axis == 'x'   ? X_AXIS
                                         : slice.axis == 'y' ? Y_AXIS
                                                             : Z_AXIS];
    char *end = NULL;
    const double index = axis_index(axis, strtod(text + 2, &end));
    if (end == text + 2 || strcmp(end, "m") != 0 ||
        !(index > -1e-6 && index < (double)axis.cells + 1e-6))
        fail(EXIT_USAGE, "--slice %s is not a number of metres from %g to %g", text, axis.start,
             axis.start + axis.length);
    slice.index = (size_t)fmin(fmax(index, 0), (double)axis.cells - 1);
    return slice;
}

static bool is_full_check(const Arguments *arguments) {
    const char *text = argument_text(arguments, "--check");
    if (text && strcmp(text, "quick") != 0 && strcmp(text, "full") != 0)
        fail(EXIT_USAGE, "--check '%s' is neither quick nor full", text);
    return text && strcmp(text, "full") == 0;
}

static Range read_range(const Arguments *arguments) {
    if (!argument_text(arguments, "--range"))
        return (Range){0, 0};
    double ends[2];
    argument_numbers(arguments, "--range", 2, ends);
    if (!(ends[0] < ends[1]))
        fail(EXIT_USAGE, "--range %g,%g is empty; give the lower end first", ends[0], ends[1]);
    for (const Argument *given = arguments->given; given < arguments->given + arguments->count;
         given++)
        if (strcmp(given->name, "--output") == 0 && output_is_picture(given->text))
            return (Range){ends[0], ends[1]};
    fail(EXIT_USAGE, "--range has no effect without an --output that is .svg or .png");
}

bool options_select(const Options *options, const Variant *variant) {
    return !option_given(options, "--variant") ||
           strcmp(variant->name, options->variant->name) == 0;
}

// A flag that would have no effect is a mistake, and is never ignored.
static void refuse_idle_flag(const Options *options, const char *name) {
    const Mode *mode = options->mode;
    if (mode && strcmp(name, mode->flag.name) == 0)
        return;
    if (flag_find(common_flags, name)) {
        if (mode && !strstr(mode->takes, formatted("%s ", name)))
            fail(EXIT_USAGE, "%s has no effect with %s; leave one out", name, mode->flag.name);
    } else if (mode && !strstr(mode->takes, "--problem ")) {
        fail(EXIT_USAGE, "%s has no effect with %s; leave one out", name, mode->flag.name);
    } else if (!flag_find(options->problem->flags, name) && !has_knob(options->variant, name)) {
        fail(EXIT_USAGE, "%s has no effect on the problem %s with the variant %s; leave it out",
             name, options->problem->name, options->variant->name);
    }
}

static void refuse_together(const Options *options, const char *first, const char *second) {
    if (option_given(options, first) && option_given(options, second))
        fail(EXIT_USAGE, "%s and %s contradict each other; leave one out", first, second);
}

Options options_read(int argc, char **argv, const Chapter *chapter, const Mode *const *modes) {
    Flag flags[MAX_FLAGS];
    collect_flags(chapter, modes, flags);
    Options options = {chapter, argv[0], .arguments = arguments_read(argc, argv, flags)};
    const Arguments *arguments = &options.arguments;
    if (option_given(&options, "--help")) {
        print_help(argv[0], chapter, flags);
        leave(exit_status_after_printing(EXIT_SOLVED));
    }

    for (int m = 0; modes[m]; m++)
        if (option_given(&options, modes[m]->flag.name)) {
            if (options.mode)
                refuse_together(&options, options.mode->flag.name, modes[m]->flag.name);
            options.mode = modes[m];
        }
    options.problem = choose_problem(chapter, arguments);
    options.variant = choose_variant(chapter, options.problem, arguments);
    options.size = read_size(arguments, options.problem);
    if (options.size.nx && options.problem->size_for)
        options.size = options.problem->size_for(arguments);
    options.block = read_block(arguments, options.problem);
    options.seed = (uint64_t)argument_integer(arguments, "--seed", 0, LONG_MAX, 1);
    options.team = chapter->team && chapter->team->size > 1 ? chapter->team : NULL;
    options.device = (int)argument_integer(arguments, "--device", 0, INT_MAX,
                                           options.team ? options.team->device : ANY_DEVICE);
    options.check = !option_given(&options, "--no-check");
    options.full_check = is_full_check(arguments);
    options.json = option_given(&options, "--json");

    for (int at = 0; at < arguments->count; at++)
        refuse_idle_flag(&options, arguments->given[at].name);
    options.range = read_range(arguments);
    refuse_together(&options, "--check", "--no-check");
    refuse_together(&options, "--iterations", "--tol");
    refuse_together(&options, "--iterations", "--max-iterations");
    if (options.full_check && options.team)
        fail(EXIT_USAGE, "--check full needs the whole grid in one process; use one rank");
    return options;
}

static double read_omega(const Options *options, const Method *method) {
    const double omega = argument_number(&options->arguments, "--omega", 0);
    const double limit = method->omega_limit;
    if (limit == 0)
        fail(EXIT_USAGE, "%s has no relaxation factor; leave out --omega", method->name);
    if (omega <= 0 || (limit == 1 ? omega > limit : (real)omega >= limit))
        fail(EXIT_USAGE, "--omega %.9g is out of range: %s converges only above 0 and %s %g", omega,
             method->name, limit == 1 ? "up to" : "below", limit);
    return omega;
}

static void read_stopping_rule(const Options *options, Settings *settings) {
    const Arguments *arguments = &options->arguments;
    settings->tolerance = argument_number(arguments, "--tol", settings->tolerance);
    if (settings->tolerance <= 0)
        fail(EXIT_USAGE, "--tol %g can never be met; give a number above 0", settings->tolerance);
    settings->max_iterations = argument_integer(arguments, "--max-iterations", 1, MOST_ITERATIONS,
                                                settings->max_iterations);
    settings->testing = true;
    if (option_given(options, "--iterations")) {
        settings->max_iterations =
            argument_integer(arguments, "--iterations", 1, MOST_ITERATIONS, 0);
        settings->tolerance = NO_TOLERANCE;
        settings->testing = option_given(options, "--history");
    }
}

Settings options_settings(const Options *options, const Variant *variant, const Problem *problem) {
    Settings settings = {.block = options->block.x ? options->block : variant->block};
    settings.start_given = option_given(options, "--initial");
    variant->method->set_defaults(problem, &settings);
    if (option_given(options, "--omega"))
        settings.omega = read_omega(options, variant->method);
    variant_read_knobs(variant, &options->arguments, &settings);
    read_stopping_rule(options, &settings);
    variant->method->complete_settings(problem, &settings);
    return settings;
}
