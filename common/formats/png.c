// Pictures, through libpng. Without it the build takes no_png.c instead.
#include <png.h>
#include <stdlib.h>

#include "common/base/fail.h"
#include "common/formats/palette.h"
#include "common/formats/sheet.h"

const bool png_available = true;

// A small field is enlarged by a whole factor. A huge one is thinned to what viewers can open.
enum { SHORTEST_PICTURE = 512, LONGEST_PICTURE = 16384 };

static size_t pixels_for(size_t values, size_t zoom) {
    return values * zoom < LONGEST_PICTURE ? values * zoom : LONGEST_PICTURE;
}

void write_png(FILE *file, const Sheet *sheet) {
    const Field field = sheet->field;
    const size_t longer = field.nx > field.ny ? field.nx : field.ny;
    const size_t zoom = (SHORTEST_PICTURE + longer - 1) / longer;
    const size_t width = pixels_for(field.nx, zoom), height = pixels_for(field.ny, zoom);
    const Range range = range_of(field);

    Rgb *pixels = allocate(width * height, sizeof(Rgb));
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            const real value = AT(field, y * field.ny / height, x * field.nx / width);
            pixels[(height - 1 - y) * width + x] = palette(range_share(range, value));
        }

    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    if (!png_image_write_to_stdio(&image, file, 0, pixels, 0, NULL) && !ferror(file))
        fail(EXIT_SYSTEM, "libpng could not encode the picture: %s", image.message);
    free(pixels);
}
