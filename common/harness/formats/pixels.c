#include "common/harness/formats/pixels.h"

#include <stdbool.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/inputs.h"

// To show a picture, first exchange its rows and columns, and then mirror it.
typedef struct {
    bool transposed, right_to_left, bottom_to_top;
} Orientation;

static Orientation orientation_of(unsigned number) {
    return (Orientation){.transposed = number >= 5 && number <= 8,
                         .right_to_left = number == 2 || number == 3 || number == 6 || number == 7,
                         .bottom_to_top = number == 3 || number == 4 || number == 7 || number == 8};
}

Size shown_size(StoredPicture picture) {
    return orientation_of(picture.orientation).transposed
               ? (Size){.nx = picture.height, .ny = picture.width}
               : (Size){.nx = picture.width, .ny = picture.height};
}

void give_pixel(PixelSink sink, const StoredPicture *picture, size_t row, size_t column,
                double value) {
    const Orientation orientation = orientation_of(picture->orientation);
    const Size size = shown_size(*picture);
    const size_t x = orientation.transposed ? row : column;
    const size_t y = orientation.transposed ? column : row;
    const size_t i = orientation.right_to_left ? size.nx - 1 - x : x;
    const size_t j = orientation.bottom_to_top ? y : size.ny - 1 - y;
    sink.take(sink.context, picture->plane * size.ny + j, i, value);
}

void begin_picture(PixelSink sink, const char *path, Size size, size_t most) {
    note_input(path);
    if ((double)size.nx * (double)size_rows(size) > (double)most)
        fail(EXIT_USAGE, "%s has %zux%zu%s pixels; scale it down to at most %zu in all", path,
             size.nx, size.ny, size.nz ? formatted("x%zu", size.nz) : "", most);
    sink.begin(sink.context, size);
}

static void begin_field(void *field, Size size) {
    *(Field *)field = field_create(size.nx, size.ny);
}

static void store_pixel(void *field, size_t j, size_t i, double value) {
    AT(*(Field *)field, j, i) = (real)value;
}

Field read_png(const char *path, size_t most) {
    Field field = {0};
    scan_png(path, most, (PixelSink){AS_BRIGHTNESS, begin_field, store_pixel, &field});
    return field;
}
