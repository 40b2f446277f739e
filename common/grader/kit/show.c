#include "common/grader/kit/show.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/picture.h"

enum { SHOWN_COLUMNS = 8, SHOWN_ROWS = 6 };
enum { PANELS = 3, PANEL_SIDE = 384, GAP = 12 };

typedef struct {
    size_t first, end;
} Span;

static bool is_wrong(const Comparison *array, size_t at) {
    return !(fabs(array->found.values[at] - array->wanted.values[at]) <= array->tolerance);
}

Interest interest_of(const Comparison *array) {
    if (!(field_largest_difference(array->found, array->wanted) <= array->tolerance))
        return IS_WRONG;
    return field_largest_difference(array->given, array->wanted) == 0 ? IS_AN_INPUT : IS_RIGHT;
}

static Span span_around(size_t centre, size_t length, size_t count) {
    if (count <= length)
        return (Span){0, count};
    const size_t first = centre < length / 2 ? 0 : centre - length / 2;
    return first + length > count ? (Span){count - length, count} : (Span){first, first + length};
}

// `marked` is the comparison whose wrong values get a star, if any.
static void print_row(const char *label, Field field, size_t j, Span columns,
                      const Comparison *marked) {
    printf("%-19s", label);
    for (size_t i = columns.first; i < columns.end; i++)
        printf("%9.5g%c", AT(field, j, i),
               marked && is_wrong(marked, j * field.nx + i) ? '*' : ' ');
    putchar('\n');
}

void print_comparison(const Comparison *array) {
    const size_t nx = array->given.nx, ny = array->given.ny;
    size_t wrong = 0, first_wrong = 0;
    for (size_t at = 0; at < nx * ny; at++)
        if (is_wrong(array, at) && wrong++ == 0)
            first_wrong = at;
    const Span rows = span_around(first_wrong / nx, SHOWN_ROWS, ny);
    const Span columns = span_around(first_wrong % nx, SHOWN_COLUMNS, nx);
    const bool is_input = interest_of(array) == IS_AN_INPUT;

    if (wrong)
        printf("\n%s: %zu of %zu values are wrong, and marked *.", array->name, wrong, nx * ny);
    else
        printf("\n%s: %s.", array->name, is_input ? "unchanged, as it should be" : "all right");
    if (nx > SHOWN_COLUMNS || ny > SHOWN_ROWS)
        printf(" Here is a part of its %zux%zu.", nx, ny);
    printf("\n%-19s", "         column");
    for (size_t i = columns.first; i < columns.end; i++)
        printf("%9zu ", i);
    putchar('\n');
    for (size_t j = rows.end; j-- > rows.first;) {
        print_row(formatted("row %-4zu given", j), array->given, j, columns, NULL);
        if (is_input)
            continue;
        print_row("         yours", array->found, j, columns, array);
        print_row("         reference", array->wanted, j, columns, NULL);
    }
}

// A pixel of the third panel is red if any value under it is wrong.
static Rgb colour_of(const Comparison *array, Range range, int panel, Span rows, Span columns) {
    const Rgb red = {220, 30, 30}, grey = {225, 225, 225}, magenta = {255, 0, 255};
    if (panel == 2) {
        for (size_t j = rows.first; j < rows.end; j++)
            for (size_t i = columns.first; i < columns.end; i++)
                if (is_wrong(array, j * array->found.nx + i))
                    return red;
        return grey;
    }
    const double value = AT(panel == 0 ? array->found : array->wanted, rows.first, columns.first);
    return isnan(value) ? magenta : palette(range_share(range, value));
}

static Span span_under(size_t pixel, size_t count) {
    const size_t first = pixel * count / PANEL_SIDE, end = (pixel + 1) * count / PANEL_SIDE;
    return (Span){first, end > first ? end : first + 1};
}

void draw_comparison(const Comparison *array, const char *path) {
    if (!png_available)
        fail(EXIT_USAGE, "PICTURE needs libpng, which this build lacks; run make setup");
    const size_t width = PANELS * (PANEL_SIDE + GAP) - GAP;
    const Picture picture = {width, PANEL_SIDE, allocate(width * PANEL_SIDE, sizeof(Rgb))};
    memset(picture.pixels, 255, width * PANEL_SIDE * sizeof(Rgb));
    const Range range = range_of(array->wanted);
    for (int panel = 0; panel < PANELS; panel++)
        for (size_t y = 0; y < PANEL_SIDE; y++) {
            Rgb *line = &picture.pixels[y * width + (size_t)panel * (PANEL_SIDE + GAP)];
            const Span rows = span_under(PANEL_SIDE - 1 - y, array->found.ny);
            for (size_t x = 0; x < PANEL_SIDE; x++)
                line[x] = colour_of(array, range, panel, rows, span_under(x, array->found.nx));
        }

    FILE *file = fopen(path, "wb");
    if (file)
        encode_png(file, picture);
    if (!file || fclose(file) != 0)
        fail(EXIT_USAGE, "cannot write %s: %s", path, strerror(errno));
    free(picture.pixels);
    printf("\nwrote %s: your %s, the reference's, and the wrong values in red\n", path,
           array->name);
    fflush(stdout);
}
