// Reading pictures, through libpng.
#include <errno.h>
#include <png.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/pixels.h"

static void refuse(png_structp png, const char *message) {
    fail(EXIT_USAGE, "cannot read %s: %s", (const char *)png_get_error_ptr(png), message);
}

static void ignore(png_structp png, const char *message) {
    (void)png, (void)message;
}

static double channel(png_const_bytep pixel, size_t n, int depth) {
    return depth == 16 ? 256 * pixel[2 * n] + pixel[2 * n + 1] : pixel[n];
}

static double brightness_of(png_const_bytep rgba) {
    const double luma = luma_of(channel(rgba, 0, 16), channel(rgba, 1, 16), channel(rgba, 2, 16));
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

// The rows and columns that a pass holds: every so many, from the first.
typedef struct {
    size_t top, row_step, left, column_step;
} Pass;

static Pass interlaced_pass(int n) {
    return (Pass){(size_t)PNG_PASS_START_ROW(n), (size_t)PNG_PASS_ROW_OFFSET(n),
                  (size_t)PNG_PASS_START_COL(n), (size_t)PNG_PASS_COL_OFFSET(n)};
}

static void scan_pass(png_structp png, png_infop info, Size size, Pass pass, PixelSink sink) {
    const size_t pixel_bytes = png_get_rowbytes(png, info) / size.nx;
    png_bytep row = allocate(size.nx, pixel_bytes);
    for (size_t y = pass.top; y < size.ny && pass.left < size.nx; y += pass.row_step) {
        png_read_row(png, row, NULL);
        png_const_bytep pixel = row;
        for (size_t i = pass.left; i < size.nx; i += pass.column_step, pixel += pixel_bytes)
            sink.take(sink.context, size.ny - 1 - y, i,
                      sink.meaning == AS_LABELS ? label_of(png, info, pixel)
                                                : brightness_of(pixel));
    }
    free(row);
}

void scan_png(const char *path, size_t most, PixelSink sink) {
    FILE *file = fopen(path, "rb");
    if (!file)
        fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, (void *)path, refuse, ignore);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_info(png, info);
    const Size size = {png_get_image_width(png, info), png_get_image_height(png, info), 0};
    begin_picture(sink, path, size, most);
    choose_layout(png, sink.meaning);
    png_read_update_info(png, info);
    if (png_get_interlace_type(png, info) == PNG_INTERLACE_NONE)
        scan_pass(png, info, size, (Pass){0, 1, 0, 1}, sink);
    else
        for (int n = 0; n < PNG_INTERLACE_ADAM7_PASSES; n++)
            scan_pass(png, info, size, interlaced_pass(n), sink);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}
