// A figure for a report. The colours are a PNG inside it; the lines and the text stay sharp.
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/outlines.h"
#include "common/harness/formats/picture.h"
#include "common/harness/formats/ticks.h"

// In the page's pixels.
enum { WIDEST = 520, TALLEST = 400, SHORTEST = 150 };
enum { TOP_MARGIN = 34, BOTTOM_MARGIN = 46, GAP = 18, BAR_WIDTH = 16, TICK = 5, LETTER = 8 };
enum { DOTS_IN_A_PIXEL = 2, LEVELS = 12, BAR_STOPS = 20 };

static void write_base64(FILE *file, const unsigned char *bytes, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < count; at += 3) {
        unsigned group = 0;
        for (size_t n = 0; n < 3; n++)
            group = group << 8 | (at + n < count ? bytes[at + n] : 0);
        for (size_t n = 0; n < 4; n++)
            fputc(at + n <= count ? digits[group >> (18 - 6 * n) & 63] : '=', file);
    }
}

static void draw_colours(FILE *file, const Plot *plot, const Scene *scene) {
    const Picture picture = picture_of(scene, (Size){(size_t)plot->width * DOTS_IN_A_PIXEL,
                                                     (size_t)plot->height * DOTS_IN_A_PIXEL, 0});
    char *png = NULL;
    size_t bytes = 0;
    FILE *memory = open_memstream(&png, &bytes);
    if (!memory)
        fail(EXIT_SYSTEM, "there is no memory left for the picture");
    encode_png(memory, picture);
    fclose(memory);
    fprintf(file,
            "<image x='%g' y='%g' width='%g' height='%g' preserveAspectRatio='none' "
            "xlink:href='data:image/png;base64,",
            plot->left, plot->top, plot->width, plot->height);
    write_base64(file, (unsigned char *)png, bytes);
    fprintf(file, "'/>\n");
    free(png);
    free(picture.pixels);
}

static const char *ink_for(Range range, double level) {
    return range_share(range, level) < 0.65 ? "white" : "black";
}

static void draw_lines(FILE *file, const Plot *plot, const Scene *scene, Range range,
                       Ticks levels) {
    fprintf(file, "<g fill='none' stroke-linecap='round'>\n");
    for (int n = 0; n < levels.count && !scene->view.lines.values; n++) {
        fprintf(file, "<path class='contour' stroke='%s' stroke-width='0.7' opacity='0.7' d='",
                ink_for(range, levels.at[n]));
        trace_contour(file, plot, scene->view.shade, levels.at[n]);
        fprintf(file, "'/>\n");
    }
    if (scene->view.material.values) {
        fprintf(file, "<path class='materials' stroke='#12b5b0' stroke-width='1.2' d='");
        trace_borders(file, plot, scene->view.material);
        fprintf(file, "'/>\n");
    }
    fprintf(file, "</g>\n");
}

static const char *label_of(double value) {
    return formatted("%.12g", value + 0.0); // and so never -0
}

static double room_for(Ticks ticks) {
    size_t longest = 1;
    for (int n = 0; n < ticks.count; n++) {
        const size_t length = strlen(label_of(ticks.at[n]));
        longest = length > longest ? length : longest;
    }
    return (double)(longest * LETTER);
}

static void draw_text(FILE *file, double x, double y, const char *anchor, const char *text) {
    fprintf(file, "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>\n", x, y + 4.5, anchor, text);
}

static void draw_stroke(FILE *file, double x, double y, double dx, double dy, const char *ink) {
    fprintf(file, "<path d='M%.1f %.1fl%g %g' stroke='%s'/>\n", x, y, dx, dy, ink);
}

static void draw_box(FILE *file, double x, const Plot *plot, double width, const char *fill) {
    fprintf(file, "<rect x='%g' y='%g' width='%g' height='%g' fill='%s' stroke='black'/>\n", x,
            plot->top, width, plot->height, fill);
}

static Range range_along(Axis axis) {
    return (Range){axis.start, axis.start + axis.length};
}

static Ticks y_ticks(const Plot *plot) {
    return ticks_for(range_along(plot->axes[Y_AXIS]), (int)(plot->height / 40) + 2);
}

static Ticks x_ticks(const Plot *plot) {
    const Range range = range_along(plot->axes[X_AXIS]);
    const double room = room_for(ticks_for(range, 9)) + 2 * LETTER;
    return ticks_for(range, (int)fmax(3, fmin(9, plot->width / room + 1)));
}

// How many times longer a unit of y is drawn than a unit of x.
static double stretch_of(const Plot *plot) {
    return plot->height / plot->axes[Y_AXIS].length / (plot->width / plot->axes[X_AXIS].length);
}

static const char *axis_title(const char *name, double stretch) {
    return stretch > 1.05 ? formatted("%s (stretched %.3g times)", name, stretch) : name;
}

static void draw_axes(FILE *file, const Plot *plot, const char *const names[2]) {
    const Ticks x = x_ticks(plot), y = y_ticks(plot);
    const double bottom = plot->top + plot->height;
    draw_box(file, plot->left, plot, plot->width, "none");
    for (int n = 0; n < x.count; n++) {
        draw_stroke(file, page_x(plot, x.at[n]), bottom, 0, TICK, "black");
        draw_text(file, page_x(plot, x.at[n]), bottom + 15, "middle", label_of(x.at[n]));
    }
    for (int n = 0; n < y.count; n++) {
        draw_stroke(file, plot->left, page_y(plot, y.at[n]), -TICK, 0, "black");
        draw_text(file, plot->left - TICK - 3, page_y(plot, y.at[n]), "end", label_of(y.at[n]));
    }
    draw_text(file, plot->left + plot->width / 2, bottom + 34, "middle",
              axis_title(names[X_AXIS], 1 / stretch_of(plot)));
    fprintf(file, "<g transform='rotate(-90)'>");
    draw_text(file, -(plot->top + plot->height / 2), 12, "middle",
              axis_title(names[Y_AXIS], stretch_of(plot)));
    fprintf(file, "</g>\n");
}

static void draw_bar(FILE *file, const Plot *plot, Range range, Ticks levels) {
    const double left = plot->left + plot->width + GAP;
    fprintf(file, "<linearGradient id='bar' x1='0' y1='1' x2='0' y2='0'>");
    for (int n = 0; n <= BAR_STOPS; n++) {
        const Rgb rgb = palette(levels.count ? (double)n / BAR_STOPS : 0);
        fprintf(file, "<stop offset='%g' stop-color='#%02x%02x%02x'/>", (double)n / BAR_STOPS,
                rgb.red, rgb.green, rgb.blue);
    }
    fprintf(file, "</linearGradient>\n");
    draw_box(file, left, plot, BAR_WIDTH, "url(#bar)");
    for (int n = 0; n < levels.count; n++) {
        const double y = plot->top + plot->height * (1 - range_share(range, levels.at[n]));
        draw_stroke(file, left, y, BAR_WIDTH, 0, ink_for(range, levels.at[n]));
        draw_text(file, left + BAR_WIDTH + TICK, y, "start", label_of(levels.at[n]));
    }
}

// The domain keeps its shape, unless that would leave one side too short to see anything.
static Plot plot_for(const Scene *scene) {
    const Sheet *sheet = &scene->sheet;
    Plot plot = {{sheet->mesh.axes[X_AXIS], sheet->mesh.axes[Y_AXIS]}, .top = TOP_MARGIN};
    const double width = plot.axes[X_AXIS].length, height = plot.axes[Y_AXIS].length;
    const double scale = fmin(WIDEST / width, TALLEST / height);
    plot.width = round(fmax(width * scale, SHORTEST));
    plot.height = round(fmax(height * scale, SHORTEST));
    plot.left = room_for(y_ticks(&plot)) + GAP + TICK + LETTER;
    return plot;
}

void write_svg(FILE *file, const Scene *scene) {
    const Plot plot = plot_for(scene);
    const Range range = scene_range(scene), own = range_of(scene->view.shade);
    const Ticks levels = ticks_for(range, LEVELS);
    const double width =
        plot.left + plot.width + GAP + BAR_WIDTH + TICK + room_for(levels) + LETTER;
    const double height = plot.top + plot.height + BOTTOM_MARGIN;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
            "width='%g' height='%g' viewBox='0 0 %g %g' font-family='sans-serif' font-size='13'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            width, height, width, height);
    draw_colours(file, &plot, scene);
    draw_lines(file, &plot, scene, range, levels);
    draw_axes(file, &plot, scene->sheet.axis_names);
    draw_bar(file, &plot, range, levels);
    draw_text(file, plot.left + plot.width / 2, plot.top / 2, "middle",
              formatted("%s, from %.6g to %.6g", scene->sheet.name, own.low, own.high));
    fprintf(file, "</svg>\n");
}
