#include "common/heat/command/problem_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/harness/run/report.h"
#include "common/heat/geometry/grid.h"
#include "common/heat/reader/text.h"

static const DefaultFile *default_file;

void set_default_file(const DefaultFile *file) {
    default_file = file;
}

// It is read once, however many grids it is laid on, so it may be a pipe.
static const Description *description_given(const Arguments *arguments) {
    static Description description;
    if (!description.path) {
        const char *path = argument_text(arguments, FILE_FLAG);
        char *text = path ? read_text_file(path, LARGEST_FILE) : strdup(default_file->text);
        describe(&description, path ? path : default_file->name, text);
        free(text);
        if (default_file->require_solvable)
            default_file->require_solvable(&description);
    }
    return &description;
}

static bool is_given(const Arguments *arguments, const char *flag) {
    return argument_text(arguments, flag) != NULL;
}

static void read_time_flags(HeatRequest *request, const Description *d,
                            const Arguments *arguments) {
    if (!is_in_time(d) && (is_given(arguments, "--step") || is_given(arguments, "--start-time")))
        fail(EXIT_USAGE, "--step and --start-time need a file with a [time] section");
    if (!is_in_time(d))
        return;
    request->step = argument_number(arguments, "--step", 0);
    if (is_given(arguments, "--step") && request->step <= 0)
        fail(EXIT_USAGE, "--step is %g; it must be positive", request->step);
    const double start = request->start_time = argument_number(arguments, "--start-time", 0);
    if (start < 0 || start >= end_time_of(d))
        fail(EXIT_USAGE,
             "--start-time %g must be from 0 to before the end, %g; to go further, raise that",
             start, end_time_of(d));
    if (start > 0 && !is_given(arguments, "--initial"))
        fail(EXIT_USAGE, "--start-time needs --initial, with the temperatures at that time");
    request->steps = argument_integer(arguments, "--iterations", 1, 1000000000, 0);
}

static HeatRequest request_from(const Description *d, const Arguments *arguments) {
    static const char *const exact[] = {"--step", "--iterations", "--refine", "--bench",
                                        "--check-shapes"};
    long sides[AXES];
    const int count = argument_sides(arguments, "--size", MOST_CELLS, AXES, sides);
    HeatRequest request = {.cells = count ? size_from_sides(d, "--size", count, sides) : (Size){0}};
    for (size_t f = 0; f < COUNT_OF(exact); f++)
        request.fixes_steps |= is_given(arguments, exact[f]);
    request.fixes_grid = request.fixes_steps || count > 0;
    read_time_flags(&request, d, arguments);
    return request;
}

static Size size_for(const Arguments *arguments) {
    const Description *d = description_given(arguments);
    const HeatRequest request = request_from(d, arguments);
    return heat_size(d, &request);
}

// Under --refine, a grid that is so many times finer has steps so many times shorter.
static void define(Problem *problem, const Arguments *arguments) {
    const Description *d = description_given(arguments);
    HeatRequest request = request_from(d, arguments);
    if (is_given(arguments, "--refine"))
        request.split = problem->nx / heat_size(d, &request).nx;
    request.size = problem_size(problem);
    Heat *heat = problem->details = heat_create(d, &request);
    problem->title = d->path;
    problem_use_mesh(problem, heat->model->mesh);
    Body *body = heat->own.body;
    problem_use_network(problem, &body->network);
    problem->magnifies_rounding |=
        body->flaw != NULL; // so that the kernels are checked on another grid
    if (body->initial.values)
        problem->magnitude = fmax(1, field_largest_magnitude(body->initial));
}

Heat *heat_of(const Problem *problem) {
    return problem->type == &steady_plate_file || problem->type == &any_problem_file
               ? problem->details
               : NULL;
}

static void release(Problem *problem) {
    heat_free(heat_of(problem));
}

static State start(const Problem *problem) {
    return state_of(heat_start(heat_of(problem)));
}

static void settle(const Problem *problem, State *state) {
    heat_go_on_from(heat_of(problem), state->T);
}

static const char *why_infinite(const Model *model, int part) {
    static char *reasons[MAX_PARTS];
    if (!reasons[part])
        reasons[part] = strdup(
            formatted("it has no finite limit, since this fixed temperature meets that of %s",
                      model->parts[part].section->name));
    return reasons[part];
}

static Values values(const Problem *problem, const State *state) {
    (void)state;
    const Heat *heat = heat_of(problem);
    Values found = {.are_estimated = heat->standing != NOT_ESTIMATED_YET};
    for (int c = 0; heat->values && c < heat->values->width; c++) {
        const Column *column = &heat->values->columns[c];
        const Figure figure = heat->values->figures[c];
        found.list[c] = (Value){.name = column->name,
                                .value = figure.value,
                                .uncertainty = figure.uncertainty,
                                .why_null = isnan(figure.value) && column->clashes_with >= 0
                                                ? why_infinite(heat->model, column->clashes_with)
                                                : NULL};
    }
    return found;
}

static const char *why_not_estimated(const Heat *heat) {
    return heat->estimates            ? "the run did not get so far"
           : heat->request.fixes_grid ? "the flags ask for this very grid"
                                      : "the file gives its cells one by one; write accuracy in "
                                        "[domain] to have them refined";
}

static void report(const Problem *problem) {
    const Heat *heat = heat_of(problem);
    if (heat->standing == NOT_ESTIMATED_YET) {
        report_facts(formatted("accuracy the discretisation error was {discretisation}: %s\n",
                               why_not_estimated(heat)),
                     FACTS(TEXT("uncertainty", NULL), NUMBER("accuracy", NAN),
                           TEXT("discretisation", "not estimated")));
        return;
    }
    const Study *study = &heat->study;
    const bool stands = heat->standing == OWN_GRID_STANDS;
    report_facts(
        formatted("accuracy {accuracy}%% %s: the values are %s grids up to {finest_grid}%s\n",
                  heat->shortfall ? "was not reached" : "is met",
                  stands ? "this grid's own, checked against" : "extrapolated from",
                  study->finest_steps ? ", in {finest_steps} steps" : ""),
        FACTS(NUMBER("accuracy", heat->model->accuracy, .scale = 100),
              TEXT("discretisation", stands ? "own grid" : "extrapolated"),
              SIZE("finest_grid", mesh_size(&study->finest_mesh)),
              NUMBER("finest_steps", study->finest_steps ? (double)study->finest_steps : NAN,
                     .format = "%.0f"),
              NUMBER("estimate_seconds", study->result.seconds)));
}

// An estimate covers the solver's error too.
static const char *doubt(const Problem *problem, const State *state) {
    (void)state;
    const Heat *heat = heat_of(problem);
    return heat->standing == NOT_ESTIMATED_YET && !heat->shortfall && heat->own.values
               ? solver_doubt(heat->own.body, heat->own.T)
               : NULL;
}

static Field shown(const Problem *problem, const State *state) {
    const Heat *heat = heat_of(problem);
    const Solution *solution = heat->shown;
    return temperatures_on(&problem->mesh, solution->body,
                           solution->T.values ? solution->T : state->T);
}

static void annotate(const Problem *problem, const State *state, View *view) {
    (void)state;
    const Solution *solution = heat_of(problem)->shown;
    annotate_view(view, &problem->mesh, solution->body, solution->T);
}

#define FILE_HELP {FILE_FLAG, "FILE.ini", "the problem file; the flag's name may be left out"}

static const Flag plate_flags[] = {FILE_HELP, {0}};

static const Flag all_flags[] = {
    FILE_HELP,
    SLICE_FLAG,
    {"--step", "SECONDS", "take exactly this step in time, on exactly the file's grid"},
    {"--start-time", "SECONDS", "the time that --initial is for, to go on from an earlier run"},
    {0},
};

#define PROBLEM_FILE                                                                               \
    .name = "file", .smallest_side = 1, .size_for = size_for, .field_names = {"T"},                \
    .define = define, .release = release, .start = start, .settle = settle,                        \
    .is_free = network_is_free, .doubt = doubt, .values = values, .report = report,                \
    .shown = shown, .annotate = annotate

const ProblemType steady_plate_file = {
    PROBLEM_FILE,
    .summary = "steady conduction in a plate, as a file describes it",
    .flags = plate_flags,
    .extra_fields = NETWORK_FIELDS + 4,
};

const ProblemType any_problem_file = {
    PROBLEM_FILE,
    .summary = "conduction as a file describes it",
    .flags = all_flags,
    .dimensionality = PLATE_OR_VOLUME,
    .extra_fields = NETWORK_FIELDS + 2,
};
