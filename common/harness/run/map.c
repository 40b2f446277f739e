#include "common/harness/run/map.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/harness/formats/palette.h"

// A character is about twice as tall as it is wide, so it holds two square pixels.
enum { WIDEST = 64, TALLEST = 32 };

typedef struct {
    Field field;
    Axis axes[2];
    Range range;
    int width, height; // in pixels; the height is even
} Map;

// The first and last pixels show the field's outermost values.
static double index_at(Axis axis, double share) {
    const double first = axis_at(axis, 0.5), last = axis_at(axis, (double)axis.cells - 0.5);
    return axis.faces ? axis_index(axis, first + share * (last - first)) - 0.5
                      : share * (double)(axis.cells - 1);
}

static double share_at(const Map *map, double y, int x) {
    const double j = index_at(map->axes[Y_AXIS], y / (map->height - 1));
    const double i = index_at(map->axes[X_AXIS], (double)x / (map->width - 1));
    return range_share(map->range, field_sample(map->field, j, i));
}

// The nearest colour in the 6x6x6 cube that every colour terminal has. Its levels are 0, then 95
// to 255 in steps of 40.
static int cube_level(int value) {
    return value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
}

static int terminal_colour(double share) {
    const Rgb rgb = palette(share);
    return 16 + 36 * cube_level(rgb.red) + 6 * cube_level(rgb.green) + cube_level(rgb.blue);
}

static bool colour_wanted(void) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

void print_map(const Sheet *sheet, double aspect, bool may_colour) {
    static const char shades[] = " .:-=+*#%@";
    const int width = (int)fmax(4, fmin(WIDEST, TALLEST / aspect));
    const int lines = (int)fmax(2, round(fmin(TALLEST, width * aspect) / 2));
    const Map map = {sheet->field,
                     {sheet->mesh.axes[X_AXIS], sheet->mesh.axes[Y_AXIS]},
                     range_of(sheet->field),
                     width,
                     2 * lines};
    const bool colour = may_colour && colour_wanted();

    for (int line = lines - 1; line >= 0; line--) {
        printf("  ");
        for (int x = 0; x < width; x++)
            if (colour)
                printf("\033[38;5;%d;48;5;%dm\u2580",
                       terminal_colour(share_at(&map, 2 * line + 1, x)),
                       terminal_colour(share_at(&map, 2 * line, x)));
            else
                putchar(shades[lround(share_at(&map, 2 * line + 0.5, x) * (sizeof shades - 2))]);
        printf(colour ? "\033[0m" : "|");
        if (line == lines - 1)
            printf("  %s %.4g", colour ? "brightest" : "@ is", map.range.high);
        if (line == 0)
            printf("  %s %.4g", colour ? "darkest" : "blank is", map.range.low);
        putchar('\n');
    }
}
