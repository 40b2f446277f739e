// Reading pictures, through libpng. Only the rows that are wanted are kept.
#include <errno.h>
#include <png.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/fail.h"
#include "common/formats/inputs.h"
#include "common/formats/sheet.h"

static void refuse(png_structp png, const char *message) {
    fail(EXIT_USAGE, "cannot read %s: %s", (const char *)png_get_error_ptr(png), message);
}

static void ignore(png_structp png, const char *message) {
    (void)png, (void)message;
}

// Which of `pixels` lies under the middle of cell n, of `cells`.
static size_t pixel_under(size_t n, size_t cells, size_t pixels) {
    return (2 * n + 1) * pixels / (2 * cells);
}

// The rows under the middles of ny cells, the lowest first. An interlaced picture gives part of
// each row in each of its passes.
static png_bytep read_rows(png_structp png, png_infop info, int passes, size_t ny) {
    const size_t height = png_get_image_height(png, info), bytes = png_get_rowbytes(png, info);
    png_bytep rows = allocate(ny, bytes);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = height, left = ny; y-- > 0;) {
            const bool wanted = left > 0 && y == pixel_under(left - 1, ny, height);
            png_read_row(png, wanted ? &rows[--left * bytes] : NULL, NULL);
        }
    return rows;
}

static double channel(png_const_bytep pixel, size_t n, int depth) {
    return depth == 16 ? 256 * pixel[2 * n] + pixel[2 * n + 1] : pixel[n];
}

// The luma of ITU-R BT.601, from the values as they are stored, over white.
static double brightness_of(png_const_bytep rgba) {
    const double luma =
        (299 * channel(rgba, 0, 16) + 587 * channel(rgba, 1, 16) + 114 * channel(rgba, 2, 16)) /
        1000;
    const double opacity = channel(rgba, 3, 16) / UINT16_MAX;
    return opacity * luma / UINT16_MAX + (1 - opacity);
}

static double label_of(png_structp png, png_infop info, png_const_bytep pixel) {
    const int depth = png_get_bit_depth(png, info);
    const double label = channel(pixel, 0, depth);
    if (png_get_channels(png, info) >= 3 &&
        (channel(pixel, 1, depth) != label || channel(pixel, 2, depth) != label))
        png_error(png, "labels are numbers, and it has colours; save it in grey or with a palette");
    return label;
}

static void choose_layout(png_structp png, PixelMeaning meaning) {
    if (meaning == AS_LABELS) {
        png_set_packing(png);
        return;
    }
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
}

Field sample_png(const char *path, size_t most, Size grid, PixelMeaning meaning) {
    FILE *file = fopen(path, "rb");
    if (!file)
        fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    note_input(path);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, (void *)path, refuse, ignore);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_info(png, info);
    const size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width * height > most)
        fail(EXIT_USAGE, "%s has %zux%zu pixels; scale it down to at most %zu in all", path, width,
             height, most);
    choose_layout(png, meaning);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    const Field field =
        field_create(grid.nx < width ? grid.nx : width, grid.ny < height ? grid.ny : height);
    png_bytep rows = read_rows(png, info, passes, field.ny);
    const size_t pixel_bytes = png_get_rowbytes(png, info) / width;
    for (size_t j = 0; j < field.ny; j++)
        for (size_t i = 0; i < field.nx; i++) {
            png_const_bytep pixel =
                &rows[(j * width + pixel_under(i, field.nx, width)) * pixel_bytes];
            AT(field, j, i) =
                (real)(meaning == AS_LABELS ? label_of(png, info, pixel) : brightness_of(pixel));
        }
    free(rows);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return field;
}
