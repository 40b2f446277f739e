#include "common/heat/reader/mask.h"

#include <math.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/npy.h"
#include "common/harness/formats/palette.h"
#include "common/harness/formats/paths.h"
#include "common/heat/formula/formula.h"
#include "common/heat/reader/tiff.h"

enum { MOST_PIXELS = 1 << 28 };
static const double DARK = 0.5, NEARLY_BLACK = 0.25; // of white

typedef struct {
    bool by_label;
    double label;
    Size size;
    unsigned char *bits;
    Range range; // of all the pixels
    size_t chosen;
} Sieve;

static void begin_mask(void *context, Size size) {
    Sieve *sieve = context;
    sieve->size = size;
    sieve->bits = allocate(size.nx * size_rows(size) / 8 + 1, 1);
}

static void sift_pixel(void *context, size_t j, size_t i, double value) {
    Sieve *sieve = context;
    const size_t at = j * sieve->size.nx + i;
    const bool inside = sieve->by_label ? value == sieve->label : value < DARK;
    sieve->bits[at / 8] |= (unsigned char)(inside << at % 8);
    sieve->chosen += inside;
    sieve->range = range_with(sieve->range, value);
}

static void scan_array(const char *path, bool may_be_volume, PixelSink sink) {
    if (sink.meaning != AS_LABELS)
        fail(EXIT_USAGE, "say which of the values in %s are this region, as in label = 1", path);
    const Size size = read_npy_size(path, may_be_volume ? PLATE_OR_VOLUME : PLATE_ONLY);
    Field array = field_of_size(size);
    read_npy_into(array, path, NULL);
    sink.begin(sink.context, size);
    for (size_t j = 0; j < array.ny; j++)
        for (size_t i = 0; i < size.nx; i++)
            sink.take(sink.context, j, i, AT(array, j, i));
    field_free(&array);
}

static void scan(const char *path, bool may_be_volume, PixelSink sink) {
    if (has_extension(path, ".npy"))
        scan_array(path, may_be_volume, sink);
    else if (has_extension(path, ".tif") || has_extension(path, ".tiff"))
        scan_tiff(path, MOST_PIXELS, may_be_volume, sink);
    else
        scan_png(path, MOST_PIXELS, sink);
}

Raster mask_create(const Section *region, const Mesh *domain) {
    const Entry *mask = &region->entries[KEY_MASK], *label = &region->entries[KEY_LABEL];
    Sieve sieve = {has(region, KEY_LABEL), constant_of(label), .range = EMPTY_RANGE};
    blame(label->path, label->line);
    if (sieve.label != floor(sieve.label))
        fail(EXIT_USAGE, "label is %g; it must be a whole number", sieve.label);

    blame(mask->path, mask->line);
    scan(path_in(mask), mask->has_z,
         (PixelSink){sieve.by_label ? AS_LABELS : AS_BRIGHTNESS, begin_mask, sift_pixel, &sieve});
    const Range range = sieve.range;
    // Labels such as 0, 1 and 2 all look black, and so would put every cell in the region.
    if (!sieve.by_label && range.low < range.high && range.high < NEARLY_BLACK)
        fail(EXIT_USAGE,
             "the shades of %s are all nearly black; if they are labels, say which is this region, "
             "as in label = 1",
             mask->text);
    blame(label->path, label->line);
    if (sieve.by_label && sieve.chosen == 0)
        fail(EXIT_USAGE, "no pixel has the label %g; those of %s run from %g to %g", sieve.label,
             mask->text, range.low, range.high);
    blame(NULL, 0);
    return (Raster){.mesh = mesh_over(domain, sieve.size), .bits = sieve.bits};
}
