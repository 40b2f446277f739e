// VTK's legacy format, which ParaView and VisIt open. It describes the points of a grid, and values
// either on those or in the cells between them.
#include <stdint.h>
#include <string.h>

#include "common/harness/formats/sheet.h"

enum { MOST_VALUES_AS_TEXT = 100000 };

typedef struct {
    FILE *file;
    bool is_binary;
} Vtk;

// Its binary numbers have their highest byte first.
static void put_bytes(FILE *file, uint64_t bits, size_t count) {
    while (count-- > 0)
        putc_unlocked((unsigned char)(bits >> 8 * count), file);
}

// `after` is for text. Binary needs only a new line at the end of each list.
static void put_double(Vtk vtk, double value, char after) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    if (vtk.is_binary)
        put_bytes(vtk.file, bits, sizeof value);
    else
        fprintf(vtk.file, "%.17g%c", value, after);
}

static void put_real(Vtk vtk, real value, char after) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    if (vtk.is_binary)
        put_bytes(vtk.file, bits, sizeof value);
    else
        fprintf(vtk.file, "%.*g%c", REAL_DIGITS, value, after);
}

static void put_int(Vtk vtk, int32_t value, char after) {
    if (vtk.is_binary)
        put_bytes(vtk.file, (uint32_t)value, sizeof value);
    else
        fprintf(vtk.file, "%d%c", value, after);
}

static void end_list(Vtk vtk) {
    fputs(vtk.is_binary ? "\n" : "", vtk.file);
}

static char after(Field field, size_t at) {
    return (at + 1) % field.nx ? ' ' : '\n';
}

// A plate has one layer of points, at z = 0.
static size_t points_along(const Mesh *mesh, int axis, bool in_cells) {
    return axis < mesh->dimensions ? mesh->axes[axis].cells + in_cells : 1;
}

static double point_along(const Mesh *mesh, int axis, bool in_cells, size_t n) {
    return axis < mesh->dimensions ? axis_at(mesh->axes[axis], (double)n + (in_cells ? 0 : 0.5))
                                   : 0;
}

static void write_grid(Vtk vtk, const Mesh *mesh, bool in_cells) {
    const Axis *axes = mesh->axes;
    const bool is_even = !axes[X_AXIS].faces && !axes[Y_AXIS].faces && !axes[Z_AXIS].faces;
    fprintf(vtk.file, "DATASET %s\nDIMENSIONS %zu %zu %zu\n",
            is_even ? "STRUCTURED_POINTS" : "RECTILINEAR_GRID",
            points_along(mesh, X_AXIS, in_cells), points_along(mesh, Y_AXIS, in_cells),
            points_along(mesh, Z_AXIS, in_cells));
    if (is_even) {
        fprintf(vtk.file, "ORIGIN %.17g %.17g %.17g\n", point_along(mesh, X_AXIS, in_cells, 0),
                point_along(mesh, Y_AXIS, in_cells, 0), point_along(mesh, Z_AXIS, in_cells, 0));
        fprintf(vtk.file, "SPACING %.17g %.17g %.17g\n", axes[X_AXIS].spacing, axes[Y_AXIS].spacing,
                axes[Z_AXIS].spacing);
        return;
    }
    for (int axis = 0; axis < AXES; axis++) {
        const size_t points = points_along(mesh, axis, in_cells);
        fprintf(vtk.file, "%c_COORDINATES %zu double\n", "XYZ"[axis], points);
        for (size_t n = 0; n < points; n++)
            put_double(vtk, point_along(mesh, axis, in_cells, n), '\n');
        end_list(vtk);
    }
}

// Not every reader takes NaN. So a hole gets the lowest value, and write_marks() marks it.
static void write_scalars(Vtk vtk, const Sheet *sheet) {
    const Field field = sheet->field;
    const real lowest = (real)range_of(field).low;
    fprintf(vtk.file, "SCALARS %s %s 1\nLOOKUP_TABLE default\n", sheet->name, REAL_NAME);
    for (size_t at = 0; at < field_count(field); at++)
        put_real(vtk, isnan(field.values[at]) ? lowest : field.values[at], after(field, at));
    end_list(vtk);
}

// VTK reads only the first SCALARS unless it is told otherwise, but every FIELD.
static void write_marks(Vtk vtk, Field field, Field material) {
    if (isnan(field_sum(field))) {
        fprintf(vtk.file, "FIELD marks 1\npresent 1 %zu int\n", field_count(field));
        for (size_t at = 0; at < field_count(field); at++)
            put_int(vtk, !isnan(field.values[at]), after(field, at));
        end_list(vtk);
    }
    if (material.values) {
        fprintf(vtk.file, "FIELD parts 1\nmaterial 1 %zu int\n", field_count(material));
        for (size_t at = 0; at < field_count(material); at++)
            put_int(vtk, (int32_t)material.values[at], after(material, at));
        end_list(vtk);
    }
}

static void write_vectors(Vtk vtk, const char *name, const Field along[AXES]) {
    if (!along[X_AXIS].values)
        return;
    fprintf(vtk.file, "VECTORS %s %s\n", name, REAL_NAME);
    for (size_t at = 0; at < field_count(along[X_AXIS]); at++) {
        put_real(vtk, along[X_AXIS].values[at], ' ');
        put_real(vtk, along[Y_AXIS].values[at], ' ');
        put_real(vtk, along[Z_AXIS].values ? along[Z_AXIS].values[at] : 0, '\n');
    }
    end_list(vtk);
}

void write_vtk(FILE *file, const Scene *scene) {
    const Sheet *sheet = &scene->sheet;
    const Vtk vtk = {file, scene->may_be_binary && field_count(sheet->field) > MOST_VALUES_AS_TEXT};
    fprintf(file, "# vtk DataFile Version 3.0\nRelax\n%s\n", vtk.is_binary ? "BINARY" : "ASCII");
    write_grid(vtk, &sheet->mesh, scene->in_cells);
    fprintf(file, "%s_DATA %zu\n", scene->in_cells ? "CELL" : "POINT", field_count(sheet->field));
    write_scalars(vtk, sheet);
    write_marks(vtk, sheet->field, scene->view.material);
    write_vectors(vtk, "velocity", scene->view.velocity);
    write_vectors(vtk, "heat_flux", scene->view.heat_flux);
}
