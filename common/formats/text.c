// The three text formats. Values have enough digits to be read back exactly.
#include <math.h>

#include "common/formats/palette.h"
#include "common/formats/sheet.h"

void write_csv(FILE *file, const Sheet *sheet) {
    const Field field = sheet->field;
    for (size_t at = 0; at < field_count(field); at++)
        fprintf(file, "%.*g%c", REAL_DIGITS, field.values[at], (at + 1) % field.nx ? ',' : '\n');
}

// gnuplot takes a blank line as the end of a row.
void write_dat(FILE *file, const Sheet *sheet) {
    fprintf(file, "# x y %s\n", sheet->name);
    for (size_t j = 0; j < sheet->field.ny; j++) {
        for (size_t i = 0; i < sheet->field.nx; i++)
            fprintf(file, "%.12g %.12g %.*g\n", sheet->x0 + (double)i * sheet->dx,
                    sheet->y0 + (double)j * sheet->dy, REAL_DIGITS, AT(sheet->field, j, i));
        fputc('\n', file);
    }
}

// Not every reader takes NaN. So a hole gets the lowest value, and a second array marks it.
static void write_scalars(FILE *file, const Sheet *sheet) {
    const Field field = sheet->field;
    const double lowest = range_of(field).low;
    fprintf(file, "SCALARS %s %s 1\nLOOKUP_TABLE default\n", sheet->name, REAL_NAME);
    for (size_t at = 0; at < field_count(field); at++)
        fprintf(file, "%.*g%c", REAL_DIGITS, isnan(field.values[at]) ? lowest : field.values[at],
                (at + 1) % field.nx ? ' ' : '\n');
    if (!isnan(field_sum(field)))
        return;
    // VTK reads only the first SCALARS unless it is told otherwise, but every FIELD.
    fprintf(file, "FIELD marks 1\npresent 1 %zu int\n", field_count(field));
    for (size_t at = 0; at < field_count(field); at++)
        fprintf(file, "%d%c", !isnan(field.values[at]), (at + 1) % field.nx ? ' ' : '\n');
}

// VTK's legacy format, which ParaView and VisIt open. It describes the points of a grid, and values
// either on those or in the cells between them.
void write_vtk(FILE *file, const Scene *scene) {
    const Sheet *sheet = &scene->sheets[scene->count - 1];
    const size_t extra = scene->in_cells;
    const double inset = scene->in_cells ? 0.5 : 0;
    fprintf(file, "# vtk DataFile Version 3.0\nRelax\nASCII\nDATASET STRUCTURED_POINTS\n");
    fprintf(file, "DIMENSIONS %zu %zu 1\n", sheet->field.nx + extra, sheet->field.ny + extra);
    fprintf(file, "ORIGIN %.17g %.17g 0\n", sheet->x0 - inset * sheet->dx,
            sheet->y0 - inset * sheet->dy);
    fprintf(file, "SPACING %.17g %.17g 1\n", sheet->dx, sheet->dy);
    fprintf(file, "%s_DATA %zu\n", scene->in_cells ? "CELL" : "POINT", field_count(sheet->field));
    write_scalars(file, sheet);

    const Field *velocity = scene->view.velocity;
    if (!velocity[0].values)
        return;
    fprintf(file, "VECTORS velocity %s\n", REAL_NAME);
    for (size_t at = 0; at < field_count(velocity[0]); at++)
        fprintf(file, "%.*g %.*g 0\n", REAL_DIGITS, velocity[0].values[at], REAL_DIGITS,
                velocity[1].values[at]);
}
