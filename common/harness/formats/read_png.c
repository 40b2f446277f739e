// Reading pictures, through libpng.
#include <errno.h>
#include <png.h>
#include <stdbool.h>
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

// We ask libpng to hand these over unread: the one that marks an animation, and the Exif data.
static const png_byte KEPT_CHUNKS[] = "acTL\0eXIf";

static const png_unknown_chunk *find_chunk(png_structp png, png_infop info, const char *name) {
    png_unknown_chunkp chunks = NULL;
    const int count = png_get_unknown_chunks(png, info, &chunks);
    for (int n = 0; n < count; n++)
        if (memcmp(chunks[n].name, name, 4) == 0)
            return &chunks[n];
    return NULL;
}

// The number in so many bytes at an offset, or 0 if that is past the end. Exif data start with MM
// if they are big-endian.
static size_t exif_number(const png_unknown_chunk *exif, size_t offset, size_t bytes) {
    if (offset > exif->size || bytes > exif->size - offset)
        return 0;
    const bool big_endian = exif->data[0] == 'M';
    size_t number = 0;
    for (size_t n = 0; n < bytes; n++)
        number = number << 8 | exif->data[offset + (big_endian ? n : bytes - 1 - n)];
    return number;
}

// Exif data are laid out as a TIFF is. Byte 4 has the offset of a directory, which is a count and
// then entries of 12 bytes, each with its tag at byte 0 and its value at byte 8.
static unsigned orientation_in(png_structp png, png_infop info) {
    enum { ORIENTATION_TAG = 274, ENTRY_BYTES = 12 };
    const png_unknown_chunk *exif = find_chunk(png, info, "eXIf");
    if (!exif)
        return 1;
    const size_t directory = exif_number(exif, 4, 4), entries = exif_number(exif, directory, 2);
    for (size_t n = 0; n < entries; n++) {
        const size_t entry = directory + 2 + n * ENTRY_BYTES;
        if (exif_number(exif, entry, 2) == ORIENTATION_TAG) {
            const size_t orientation = exif_number(exif, entry + 8, 2);
            return orientation >= 1 && orientation <= 8 ? (unsigned)orientation : 1;
        }
    }
    return 1;
}

// The rows and columns that a pass holds: every so many, from the first.
typedef struct {
    size_t top, row_step, left, column_step;
} Pass;

static Pass interlaced_pass(int n) {
    return (Pass){(size_t)PNG_PASS_START_ROW(n), (size_t)PNG_PASS_ROW_OFFSET(n),
                  (size_t)PNG_PASS_START_COL(n), (size_t)PNG_PASS_COL_OFFSET(n)};
}

static void scan_pass(png_structp png, png_infop info, StoredPicture picture, Pass pass,
                      PixelSink sink) {
    const size_t pixel_bytes = png_get_rowbytes(png, info) / picture.width;
    png_bytep row = allocate(picture.width, pixel_bytes);
    for (size_t y = pass.top; y < picture.height && pass.left < picture.width; y += pass.row_step) {
        png_read_row(png, row, NULL);
        png_const_bytep pixel = row;
        for (size_t x = pass.left; x < picture.width; x += pass.column_step, pixel += pixel_bytes)
            give_pixel(sink, &picture, y, x,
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
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, KEPT_CHUNKS, 2);
    png_read_info(png, info);
    if (find_chunk(png, info, "acTL"))
        png_error(png, "it is an animation; save one frame, or for a volume save a TIFF stack");
    const StoredPicture picture = {.width = png_get_image_width(png, info),
                                   .height = png_get_image_height(png, info),
                                   .orientation = orientation_in(png, info)};
    begin_picture(sink, path, shown_size(picture), most);
    choose_layout(png, sink.meaning);
    png_read_update_info(png, info);
    if (png_get_interlace_type(png, info) == PNG_INTERLACE_NONE)
        scan_pass(png, info, picture, (Pass){0, 1, 0, 1}, sink);
    else
        for (int n = 0; n < PNG_INTERLACE_ADAM7_PASSES; n++)
            scan_pass(png, info, picture, interlaced_pass(n), sink);
    png_read_end(png, info);
    if (orientation_in(png, info) != picture.orientation)
        png_error(png, "its orientation comes after its pixels, so some viewers turn it and others "
                       "do not; save it upright");
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}
