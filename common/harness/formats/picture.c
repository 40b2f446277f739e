#include "common/harness/formats/picture.h"

#include <math.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"

// A small field is enlarged by a whole factor. A huge one is thinned to what viewers can open.
enum { SHORTEST_PICTURE = 512, LONGEST_PICTURE = 16384 };

// Streamlines in the main flow, and in any eddies that turn the other way.
enum { MAIN_LINES = 12, EDDY_LINES = 4 };
static const double FAINTEST_EDDY = 1e-6; // of the main flow; below this it may be only error
static const Rgb WHITE = {255, 255, 255}, CYAN = {70, 235, 225};

// Stretches the sheet's narrower cells to squares, so that the domain keeps its shape.
static Size natural_size(const Sheet *sheet) {
    const double dx = sheet->mesh.axes[X_AXIS].spacing, dy = sheet->mesh.axes[Y_AXIS].spacing;
    const double nx = round((double)sheet->field.nx * dx / fmin(dx, dy));
    const double ny = round((double)sheet->field.ny * dy / fmin(dx, dy));
    const double zoom = ceil(SHORTEST_PICTURE / fmax(nx, ny));
    return (Size){(size_t)fmin(nx * zoom, LONGEST_PICTURE),
                  (size_t)fmin(ny * zoom, LONGEST_PICTURE), 0};
}

static Rgb *pixel_at(Picture picture, size_t y, size_t x) {
    return &picture.pixels[(picture.height - 1 - y) * picture.width + x];
}

static void paint(Picture picture, const Scene *scene) {
    const Sheet *sheet = &scene->sheet;
    const Axis across = sheet->mesh.axes[X_AXIS], up = sheet->mesh.axes[Y_AXIS];
    const Range range = scene_range(scene);
    for (size_t y = 0; y < picture.height; y++) {
        const size_t j = axis_cell_under(up, y, picture.height);
        for (size_t x = 0; x < picture.width; x++) {
            const real value = AT(scene->view.shade, j, axis_cell_under(across, x, picture.width));
            *pixel_at(picture, y, x) = isnan(value) ? WHITE : palette(range_share(range, value));
        }
    }
}

// Which gap between contours a pixel lies in: from 0 up in the main flow, and below 0 in an eddy.
// An eddy's contours are spaced to suit its own strength, or it would have none.
static double band_at(Picture picture, Field psi, Range range, size_t y, size_t x) {
    const double main = range.high > -range.low ? range.high : range.low;
    const double eddy = range.high + range.low - main;
    const double value =
        field_sample(psi, ((double)y + 0.5) / (double)picture.height * (double)(psi.ny - 1),
                     ((double)x + 0.5) / (double)picture.width * (double)(psi.nx - 1));
    if (value * main < 0 && fabs(eddy) > FAINTEST_EDDY * fabs(main))
        return -1 - floor(value / eddy * EDDY_LINES);
    return main != 0 ? floor(fabs(value / main) * MAIN_LINES + 0.5) : 0;
}

static void draw_contours(Picture picture, Field psi) {
    const Range range = range_of(psi);
    for (size_t y = 1; y < picture.height; y++)
        for (size_t x = 1; x < picture.width; x++) {
            const double here = band_at(picture, psi, range, y, x);
            const double left = band_at(picture, psi, range, y, x - 1);
            const double below = band_at(picture, psi, range, y - 1, x);
            if (here != left || here != below)
                *pixel_at(picture, y, x) = fmin(here, fmin(left, below)) < 0 ? CYAN : WHITE;
        }
}

Picture picture_of(const Scene *scene, Size size) {
    const Picture picture = {size.nx, size.ny, allocate(size.nx * size.ny, sizeof(Rgb))};
    paint(picture, scene);
    if (scene->view.lines.values)
        draw_contours(picture, scene->view.lines);
    return picture;
}

void write_png(FILE *file, const Scene *scene) {
    const Picture picture = picture_of(scene, natural_size(&scene->sheet));
    encode_png(file, picture);
    free(picture.pixels);
}
