// The two tables. Values have enough digits to be read back exactly.
#include "common/harness/formats/sheet.h"

void write_csv(FILE *file, const Sheet *sheet) {
    const Field field = sheet->field;
    for (size_t at = 0; at < field_count(field); at++)
        fprintf(file, "%.*g%c", REAL_DIGITS, field.values[at], (at + 1) % field.nx ? ',' : '\n');
}

static double place_of(const Sheet *sheet, int axis, size_t n) {
    return axis_at(sheet->mesh.axes[axis], (double)n + 0.5);
}

// gnuplot takes a blank line as the end of a row, and two as the end of a plane.
void write_dat(FILE *file, const Sheet *sheet) {
    const Size size = field_size(sheet->field);
    fprintf(file, "# x y %s%s\n", size.nz ? "z " : "", sheet->name);
    for (size_t row = 0; row < sheet->field.ny; row++) {
        const size_t k = row / size.ny, j = row % size.ny;
        for (size_t i = 0; i < size.nx; i++) {
            fprintf(file, "%.12g %.12g ", place_of(sheet, X_AXIS, i), place_of(sheet, Y_AXIS, j));
            if (size.nz)
                fprintf(file, "%.12g ", place_of(sheet, Z_AXIS, k));
            fprintf(file, "%.*g\n", REAL_DIGITS, AT(sheet->field, row, i));
        }
        fputs(size.nz && j == size.ny - 1 ? "\n\n" : "\n", file);
    }
}
