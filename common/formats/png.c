// Pictures, through libpng. Without it the build takes no_png.c instead.
#include <png.h>
#include <stdlib.h>

#include "common/base/fail.h"
#include "common/formats/inputs.h"
#include "common/formats/picture.h"

const bool png_available = true;

void write_png(FILE *file, const Scene *scene) {
    const Picture picture = picture_of(scene);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture.width,
                       .height = (png_uint_32)picture.height,
                       .format = PNG_FORMAT_RGB};
    if (!png_image_write_to_stdio(&image, file, 0, picture.pixels, 0, NULL) && !ferror(file))
        fail(EXIT_SYSTEM, "libpng could not encode the picture: %s", image.message);
    free(picture.pixels);
}

Field read_png(const char *path, size_t most) {
    note_input(path);
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path))
        fail(EXIT_USAGE, "cannot read %s: %s", path, image.message);
    if ((size_t)image.width * image.height > most)
        fail(EXIT_USAGE, "%s has %ux%u pixels; scale it down to at most %zu in all", path,
             image.width, image.height, most);
    image.format = PNG_FORMAT_GRAY;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // so that mid-grey is the same at any depth
    const Field field = field_create(image.width, image.height);
    unsigned char *grey = allocate(field_count(field), 1);
    const png_color white = {255, 255, 255};
    if (!png_image_finish_read(&image, &white, grey, -(png_int_32)image.width, NULL))
        fail(EXIT_USAGE, "cannot read %s: %s", path, image.message);
    for (size_t at = 0; at < field_count(field); at++)
        field.values[at] = (real)grey[at] / 255;
    free(grey);
    return field;
}
