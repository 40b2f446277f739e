#include "common/harness/run/output.h"

#include <limits.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/inputs.h"
#include "common/harness/formats/safe_file.h"
#include "common/harness/formats/sheet.h"

// A format holds either one field, so that a solution takes a file for each, or all of a solution.
typedef struct {
    const char *extension;
    SheetWriter *write_sheet;
    SceneWriter *write_scene;
    bool is_picture, is_annotated;
    double bytes_per_value; // at most, in a large file
} Format;

static const Format formats[] = {
    {".npy", .write_sheet = write_npy, .bytes_per_value = 8},
    {".csv", .write_sheet = write_csv, .bytes_per_value = 25},
    {".dat", .write_sheet = write_dat, .bytes_per_value = 60},
    {".png", .write_scene = write_png, .is_picture = true, .bytes_per_value = 3},
    {".svg", .write_scene = write_svg, .is_picture = true, .is_annotated = true,
     .bytes_per_value = 4},
    {".vtk", .write_scene = write_vtk, .is_annotated = true, .bytes_per_value = 40},
};

static const Format *format_of(const char *path) {
    for (size_t f = 0; f < COUNT_OF(formats); f++)
        if (has_extension(path, formats[f].extension))
            return &formats[f];
    fail(EXIT_USAGE,
         "--output %s has an unknown extension; use .npy, .png, .svg, .vtk, .csv or .dat", path);
}

bool output_is_picture(const char *path) {
    return format_of(path)->is_picture;
}

double output_bytes(const char *path, const Problem *problem) {
    const Format *format = format_of(path);
    const double block = 4096, picture = 1e5;
    const double cells =
        (double)problem->nx * (double)(format->is_picture ? problem->ny : problem->rows);
    return (format->is_picture ? picture : block) + format->bytes_per_value * cells;
}

int output_file_count(const char *path, const ProblemType *type, Size size) {
    return format_of(path)->write_sheet ? problem_field_count(type, size) : 1;
}

const char *field_path(const char *path, const ProblemType *type, int field) {
    static char named[2 * PATH_MAX];
    if (!format_of(path)->write_sheet || !type->field_names[1])
        return path;
    const char *dot = strrchr(path, '.');
    snprintf(named, sizeof named, "%.*s_%s%s", (int)(dot - path), path, type->field_names[field],
             dot);
    return named;
}

void output_try(const char *path, const ProblemType *type, Size size, const char *history) {
    if (output_is_picture(path) && !png_available)
        fail(EXIT_USAGE,
             "--output %s needs libpng, which this build lacks; install libpng-dev and pkg-config "
             "(Homebrew: libpng, pkg-config) and run make again",
             path);
    for (int f = 0; f < output_file_count(path, type, size); f++) {
        if (history && is_same_file(field_path(path, type, f), history))
            fail(EXIT_USAGE, "--output and --history are both %s; rename one", history);
        safe_file_try(field_path(path, type, f));
    }
}

static void spare_inputs(const char *flag, const char *path) {
    if (is_input(path))
        fail(EXIT_USAGE, "%s %s would replace a file that this run reads; choose another name",
             flag, path);
}

void output_spare_inputs(const char *path, const Problem *problem) {
    for (int f = 0; f < output_file_count(path, problem->type, problem_size(problem)); f++)
        spare_inputs("--output", field_path(path, problem->type, f));
}

void history_spare_inputs(const char *path) {
    spare_inputs("--history", path);
}

void history_try(const char *path) {
    if (!has_extension(path, ".csv"))
        fail(EXIT_USAGE, "--history %s has an unknown extension; use .csv", path);
    safe_file_try(path);
}

// A field with a value more than there are cells lies on their faces, and so starts at the edge.
static Sheet sheet_of(const Problem *problem, Field field, int f) {
    const Size size = field_size(field);
    const size_t counts[AXES] = {size.nx, size.ny, size.nz};
    Sheet sheet = {.name = problem->type->field_names[f],
                   .field = field,
                   .mesh = problem->mesh,
                   .axis_names = {"x", "y"}};
    for (int a = 0; a < AXES; a++) {
        const Axis axis = problem->mesh.axes[a];
        if (counts[a] > axis.cells)
            sheet.mesh.axes[a] =
                axis_of_spacing(counts[a], axis.start - axis.spacing / 2, axis.spacing);
    }
    return sheet;
}

Sheet sheet_of_view(const Problem *problem, const View *view) {
    const char *name =
        view->name ? view->name : problem->type->field_names[problem->type->main_field];
    if (view->mesh.dimensions)
        return (Sheet){.name = name,
                       .field = view->shade,
                       .mesh = view->mesh,
                       .axis_names = {view->axis_names[0], view->axis_names[1]}};
    static const char *const names[AXES] = {"x", "y", "z"};
    const int across = problem->slice.axis == 'x' ? Y_AXIS : X_AXIS;
    const int up = problem->slice.axis == 'z' ? Y_AXIS : Z_AXIS;
    return (Sheet){.name = name,
                   .field = view->shade,
                   .mesh = mesh_of(problem->mesh.axes[across], problem->mesh.axes[up], (Axis){0}),
                   .axis_names = {names[across], names[up]}};
}

static Scene scene_of(const Format *format, const Problem *problem, const State *state,
                      Range range) {
    const int main = problem->type->main_field;
    Scene scene = {.view = problem_view(problem, state),
                   .in_cells = problem->layout == CELLS,
                   .range = range,
                   .may_be_binary = problem->type->dimensionality != PLATE_ONLY};
    scene.sheet = format->is_picture || scene.view.mesh.dimensions
                      ? sheet_of_view(problem, &scene.view)
                      : sheet_of(problem, state->fields[main], main);
    if (format->is_annotated && problem->type->annotate)
        problem->type->annotate(problem, state, &scene.view);
    if (format->is_picture && scene.view.material.planes) {
        Field whole = scene.view.material;
        scene.view.material = field_slice(whole, problem->slice);
        field_free(&whole);
    }
    return scene;
}

bool output_write(const char *path, const Problem *problem, const State *state, Range range) {
    if (problem->team)
        return problem->team->write_npy(path, state->fields[0], problem->ny);
    const Format *format = format_of(path);
    Scene scene = format->write_scene ? scene_of(format, problem, state, range) : (Scene){0};
    bool written = true;
    for (int f = 0; f < output_file_count(path, problem->type, problem_size(problem)); f++) {
        const Sheet sheet = sheet_of(problem, state->fields[f], f);
        FILE *file = safe_file_open(field_path(path, problem->type, f));
        if (file && format->write_scene)
            format->write_scene(file, &scene);
        else if (file)
            format->write_sheet(file, &sheet);
        written &= file && safe_file_commit(file);
    }
    view_free(&scene.view);
    return written;
}

bool history_write(const char *path, const History *history) {
    FILE *file = safe_file_open(path);
    if (!file)
        return false;
    fprintf(file, "iteration,residual\n");
    for (size_t r = 0; r < history->count; r++)
        fprintf(file, "%ld,%.17g\n", history->readings[r].iteration, history->readings[r].measure);
    return safe_file_commit(file);
}
