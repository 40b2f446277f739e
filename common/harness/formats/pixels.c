#include "common/harness/formats/pixels.h"

#include "common/harness/base/fail.h"
#include "common/harness/formats/inputs.h"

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
