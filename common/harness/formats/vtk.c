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

static void write_even_grid(FILE *file, const Sheet *sheet, bool in_cells) {
    const double inset = in_cells ? 0.5 : 0;
    const Size size = field_size(sheet->field);
    fprintf(file, "DATASET STRUCTURED_POINTS\nDIMENSIONS %zu %zu %zu\n", size.nx + in_cells,
            size.ny + in_cells, size.nz ? size.nz + in_cells : 1);
    fprintf(file, "ORIGIN %.17g %.17g %.17g\n", sheet->x0 - inset * sheet->dx,
            sheet->y0 - inset * sheet->dy, size.nz ? sheet->z0 - inset * sheet->dz : 0);
    fprintf(file, "SPACING %.17g %.17g %.17g\n", sheet->dx, sheet->dy, size.nz ? sheet->dz : 1);
}

static void write_uneven_grid(Vtk vtk, const Sheet *sheet) {
    const Size size = field_size(sheet->field);
    fprintf(vtk.file, "DATASET RECTILINEAR_GRID\nDIMENSIONS %zu %zu %zu\n", size.nx + 1,
            size.ny + 1, size.nz + 1);
    for (int a = 0; a < ALL_AXES; a++) {
        const Axis axis = sheet_axis(sheet, a);
        fprintf(vtk.file, "%c_COORDINATES %zu double\n", "XYZ"[a], axis.cells + 1);
        for (size_t n = 0; n <= axis.cells; n++)
            put_double(vtk, axis.cells ? axis_at(axis, (double)n) : 0, '\n');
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

static void write_vectors(Vtk vtk, const char *name, const Field in_plane[AXES], Field along_z) {
    if (!in_plane[X_AXIS].values)
        return;
    fprintf(vtk.file, "VECTORS %s %s\n", name, REAL_NAME);
    for (size_t at = 0; at < field_count(in_plane[X_AXIS]); at++) {
        put_real(vtk, in_plane[X_AXIS].values[at], ' ');
        put_real(vtk, in_plane[Y_AXIS].values[at], ' ');
        put_real(vtk, along_z.values ? along_z.values[at] : 0, '\n');
    }
    end_list(vtk);
}

void write_vtk(FILE *file, const Scene *scene) {
    const Sheet *sheet = &scene->sheets[scene->count - 1];
    const Vtk vtk = {file, scene->may_be_binary && field_count(sheet->field) > MOST_VALUES_AS_TEXT};
    fprintf(file, "# vtk DataFile Version 3.0\nRelax\n%s\n", vtk.is_binary ? "BINARY" : "ASCII");
    if (sheet->faces[X_AXIS] || sheet->faces[Y_AXIS] || sheet->faces[Z_AXIS])
        write_uneven_grid(vtk, sheet);
    else
        write_even_grid(file, sheet, scene->in_cells);
    fprintf(file, "%s_DATA %zu\n", scene->in_cells ? "CELL" : "POINT", field_count(sheet->field));
    write_scalars(vtk, sheet);
    write_marks(vtk, sheet->field, scene->view.material);
    write_vectors(vtk, "velocity", scene->view.velocity, (Field){0});
    write_vectors(vtk, "heat_flux", scene->view.heat_flux, scene->view.heat_flux[Z_AXIS]);
}
