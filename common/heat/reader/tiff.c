// Reading pictures through libtiff, a block at a time. A block is a tile, or a strip of whole rows.
#include "common/heat/reader/tiff.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <tiffio.h>

#include "common/harness/base/fail.h"

typedef struct {
    TIFF *file;
    const char *path;
    uint32_t width, height, block_width, block_height;
    uint16_t bits, samples, format, photometric;
    size_t rows_before; // those of the earlier pages
} Tiff;

static char complaint[256];

static void keep_complaint(const char *module, const char *format, va_list arguments) {
    (void)module;
    vsnprintf(complaint, sizeof complaint, format, arguments);
}

static void require(bool condition, const Tiff *tiff, const char *otherwise) {
    if (!condition)
        fail(EXIT_USAGE, "cannot read %s: %s", tiff->path, otherwise);
}

static Tiff current_page(TIFF *file, const char *path) {
    Tiff tiff = {file, .path = path};
    uint16_t orientation = 0;
    TIFFGetField(tiff.file, TIFFTAG_IMAGEWIDTH, &tiff.width);
    TIFFGetField(tiff.file, TIFFTAG_IMAGELENGTH, &tiff.height);
    TIFFGetField(tiff.file, TIFFTAG_PHOTOMETRIC, &tiff.photometric);
    TIFFGetFieldDefaulted(tiff.file, TIFFTAG_BITSPERSAMPLE, &tiff.bits);
    TIFFGetFieldDefaulted(tiff.file, TIFFTAG_SAMPLESPERPIXEL, &tiff.samples);
    TIFFGetFieldDefaulted(tiff.file, TIFFTAG_SAMPLEFORMAT, &tiff.format);
    TIFFGetFieldDefaulted(tiff.file, TIFFTAG_ORIENTATION, &orientation);
    TIFFGetFieldDefaulted(tiff.file, TIFFTAG_ROWSPERSTRIP, &tiff.block_height);
    tiff.block_width = tiff.width;
    tiff.block_height = tiff.block_height < tiff.height ? tiff.block_height : tiff.height;
    TIFFGetField(tiff.file, TIFFTAG_TILEWIDTH, &tiff.block_width);
    TIFFGetField(tiff.file, TIFFTAG_TILELENGTH, &tiff.block_height);
    require(orientation == ORIENTATION_TOPLEFT, &tiff,
            "it is stored turned or mirrored; save it upright");
    return tiff;
}

// Sample n of a row. Those of under 8 bits are packed from the top of each byte.
static double sample_in(const Tiff *tiff, const void *row, size_t n) {
    const bool is_signed = tiff->format == SAMPLEFORMAT_INT;
    if (tiff->format == SAMPLEFORMAT_IEEEFP)
        return tiff->bits == 32 ? ((const float *)row)[n] : ((const double *)row)[n];
    switch (tiff->bits) {
    case 64:
        return is_signed ? (double)((const int64_t *)row)[n] : (double)((const uint64_t *)row)[n];
    case 32:
        return is_signed ? (double)((const int32_t *)row)[n] : ((const uint32_t *)row)[n];
    case 16:
        return is_signed ? ((const int16_t *)row)[n] : ((const uint16_t *)row)[n];
    case 8:
        return is_signed ? ((const int8_t *)row)[n] : ((const uint8_t *)row)[n];
    default: {
        const size_t first_bit = n * tiff->bits;
        const unsigned byte = ((const uint8_t *)row)[first_bit / 8];
        return byte >> (8 - tiff->bits - first_bit % 8) & ((1U << tiff->bits) - 1);
    }
    }
}

static double grey_brightness(const Tiff *tiff, double sample) {
    const double share = sample / (ldexp(1, tiff->bits) - 1);
    return tiff->photometric == PHOTOMETRIC_MINISWHITE ? 1 - share : share;
}

static void scan_samples(const Tiff *tiff, void *block, uint32_t top, uint32_t left,
                         PixelSink sink) {
    TIFF *file = tiff->file;
    const tmsize_t read = TIFFIsTiled(file)
                              ? TIFFReadTile(file, block, left, top, 0, 0)
                              : TIFFReadEncodedStrip(file, top / tiff->block_height, block, -1);
    require(read >= 0, tiff, complaint);
    const size_t row_bytes = ((size_t)tiff->block_width * tiff->bits + 7) / 8;
    for (size_t y = 0; y < tiff->block_height && top + y < tiff->height; y++)
        for (size_t x = 0; x < tiff->block_width && left + x < tiff->width; x++) {
            const double sample = sample_in(tiff, (char *)block + y * row_bytes, x);
            sink.take(sink.context, tiff->rows_before + tiff->height - 1 - top - y, left + x,
                      sink.meaning == AS_LABELS ? sample : grey_brightness(tiff, sample));
        }
}

// libtiff gives these from the block's lowest row up, and already multiplied by their opacity.
static void scan_colours(const Tiff *tiff, uint32_t *block, uint32_t top, uint32_t left,
                         PixelSink sink) {
    const bool tiled = TIFFIsTiled(tiff->file);
    require(tiled ? TIFFReadRGBATileExt(tiff->file, left, top, block, 1)
                  : TIFFReadRGBAStripExt(tiff->file, top, block, 1),
            tiff, complaint);
    const size_t below = tiff->height - top;
    const size_t rows = tiled || tiff->block_height < below ? tiff->block_height : below;
    for (size_t y = 0; y < rows && y < below; y++)
        for (size_t x = 0; x < tiff->block_width && left + x < tiff->width; x++) {
            const uint32_t pixel = block[(rows - 1 - y) * tiff->block_width + x];
            const double luma = luma_of(TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel));
            sink.take(sink.context, tiff->rows_before + below - 1 - y, left + x,
                      1 + (luma - TIFFGetA(pixel)) / 255);
        }
}

static void scan_page(Tiff tiff, size_t most, PixelSink sink) {
    const size_t block_pixels = (size_t)tiff.block_width * tiff.block_height;
    const bool is_float = tiff.format == SAMPLEFORMAT_IEEEFP;
    require(block_pixels <= most, &tiff, "its tiles are too large");
    require(64 % tiff.bits == 0 && tiff.format <= SAMPLEFORMAT_IEEEFP &&
                (!is_float || tiff.bits >= 32),
            &tiff, "its samples are of an unusual type; save it with 8 or 16 bits");
    require(sink.meaning != AS_LABELS || tiff.samples == 1, &tiff,
            "labels are numbers, and it has colours; save it in grey or with a palette");
    require(sink.meaning == AS_LABELS || tiff.format == SAMPLEFORMAT_UINT, &tiff,
            "it holds numbers and not shades; say which is this region, as in label = 1");

    const bool coloured = sink.meaning == AS_BRIGHTNESS &&
                          (tiff.samples > 1 || tiff.photometric == PHOTOMETRIC_PALETTE);
    void *block = allocate(block_pixels, sizeof(double));
    for (uint32_t top = 0; top < tiff.height; top += tiff.block_height)
        for (uint32_t left = 0; left < tiff.width; left += tiff.block_width)
            if (coloured)
                scan_colours(&tiff, block, top, left, sink);
            else
                scan_samples(&tiff, block, top, left, sink);
    free(block);
}

void scan_tiff(const char *path, size_t most, bool may_be_stack, PixelSink sink) {
    TIFFSetErrorHandler(keep_complaint);
    TIFFSetWarningHandler(NULL); // microscopes add tags of their own
    TIFF *file = TIFFOpen(path, "rm");
    require(file != NULL, &(Tiff){.path = path}, complaint);
    const Tiff first = current_page(file, path);
    *complaint = '\0';
    const size_t pages = TIFFNumberOfDirectories(file);
    require(!*complaint, &first,
            complaint); // or a stack that was cut short would be stretched to fit
    require(pages == 1 || may_be_stack, &first,
            "it is a stack of pages, and this problem has two dimensions; save one page, or give "
            "[domain] a depth");
    begin_picture(sink, path, (Size){first.width, first.height, pages > 1 ? pages : 0}, most);
    for (size_t n = 0; n < pages; n++) {
        require(n == 0 || TIFFReadDirectory(file), &first, complaint);
        Tiff page = current_page(file, path);
        require(page.width == first.width && page.height == first.height, &page,
                "its pages differ in size");
        page.rows_before = n * page.height;
        scan_page(page, most, sink);
    }
    TIFFClose(file);
}
