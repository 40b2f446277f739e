// Writing pictures, through libpng. Without it the build takes no_png.c instead.
#include <png.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/picture.h"

const bool png_available = true;

void encode_png(FILE *file, Picture picture) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture.width,
                       .height = (png_uint_32)picture.height,
                       .format = PNG_FORMAT_RGB};
    if (!png_image_write_to_stdio(&image, file, 0, picture.pixels, 0, NULL) && !ferror(file))
        fail(EXIT_SYSTEM, "libpng could not encode the picture: %s", image.message);
}
