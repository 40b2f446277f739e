// Reading pictures through libtiff, a block at a time. A block is a tile, or a strip of whole rows.
#include "common/heat/reader/tiff.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <tiffio.h>
#include <unistd.h>

#include "common/harness/base/fail.h"
#include "common/heat/reader/stack_layout.h"

typedef struct {
    TIFF *file;
    const char *path;
    uint32_t width, height, block_width, block_height;
    uint16_t bits, samples, format, photometric;
    StoredPicture picture;
    uint64_t offset; // in bytes from the pixels that the directory names to this plane's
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
    uint32_t depth = 1;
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
    TIFFGetField(tiff.file, TIFFTAG_IMAGEDEPTH, &depth);
    require(depth == 1, &tiff, "one of its pages holds a volume; save a page for each slice");
    tiff.picture =
        (StoredPicture){.width = tiff.width, .height = tiff.height, .orientation = orientation};
    // give_pixel() turns the picture, so libtiff must not mirror its blocks of colours as well.
    TIFFSetField(tiff.file, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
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

// libtiff knows only of the first of the planes that share a directory.
static void read_later_strip(const Tiff *tiff, void *block, uint32_t top) {
    const uint32_t strip = top / tiff->block_height, below = tiff->height - top;
    const tmsize_t bytes =
        TIFFVStripSize(tiff->file, below < tiff->block_height ? below : tiff->block_height);
    const off_t start = (off_t)(TIFFGetStrileOffset(tiff->file, strip) + tiff->offset);
    void *stored = allocate((size_t)bytes, 1);
    require(pread(TIFFFileno(tiff->file), stored, (size_t)bytes, start) == bytes, tiff,
            "it ends before the last of the slices that its description counts; copy or save it "
            "again");
    require(TIFFReadFromUserBuffer(tiff->file, strip, stored, bytes, block, bytes), tiff,
            complaint);
    free(stored);
}

static void scan_samples(const Tiff *tiff, void *block, uint32_t top, uint32_t left,
                         PixelSink sink) {
    TIFF *file = tiff->file;
    if (tiff->offset > 0)
        read_later_strip(tiff, block, top);
    else if (TIFFIsTiled(file))
        require(TIFFReadTile(file, block, left, top, 0, 0) >= 0, tiff, complaint);
    else
        require(TIFFReadEncodedStrip(file, top / tiff->block_height, block, -1) >= 0, tiff,
                complaint);
    const size_t row_bytes = ((size_t)tiff->block_width * tiff->bits + 7) / 8;
    for (size_t y = 0; y < tiff->block_height && top + y < tiff->height; y++)
        for (size_t x = 0; x < tiff->block_width && left + x < tiff->width; x++) {
            const double sample = sample_in(tiff, (char *)block + y * row_bytes, x);
            give_pixel(sink, &tiff->picture, top + y, left + x,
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
            give_pixel(sink, &tiff->picture, top + y, left + x, 1 + (luma - TIFFGetA(pixel)) / 255);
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
    require(!coloured || tiff.offset == 0, &tiff,
            "it is in colour, and its slices share one directory; save it in grey, or with a page "
            "for each slice");
    void *block = allocate(block_pixels, sizeof(double));
    for (uint32_t top = 0; top < tiff.height; top += tiff.block_height)
        for (uint32_t left = 0; left < tiff.width; left += tiff.block_width)
            if (coloured)
                scan_colours(&tiff, block, top, left, sink);
            else
                scan_samples(&tiff, block, top, left, sink);
    free(block);
}

// The planes of a picture or a stack.
typedef struct {
    size_t count;
    bool share_directory; // only the first has one, and the others' pixels follow its own
} Planes;

// Thumbnails, the smaller levels of a pyramid and transparency masks are not pages.
static bool is_page(TIFF *file) {
    uint32_t type = 0;
    TIFFGetField(file, TIFFTAG_SUBFILETYPE, &type);
    return !(type & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK));
}

// Stays at this directory if it is a page. False if neither it nor any later one is.
static bool find_page(TIFF *file) {
    while (!is_page(file))
        if (!TIFFReadDirectory(file))
            return false;
    return true;
}

// Leaves the file at the first of them.
static size_t count_pages(TIFF *file, const char *path) {
    const Tiff tiff = {.file = file, .path = path};
    *complaint = '\0';
    const size_t directories = TIFFNumberOfDirectories(file);
    require(!*complaint, &tiff, complaint); // or a stack that was cut short would be stretched
    size_t pages = is_page(file);
    for (size_t n = 1; n < directories; n++) {
        require(TIFFReadDirectory(file), &tiff, complaint);
        pages += is_page(file);
    }
    require(pages > 0, &tiff, "it shows only a thumbnail; save the full picture as a plain TIFF");
    require(TIFFSetDirectory(file, 0) && find_page(file), &tiff, complaint);
    return pages;
}

static Planes find_planes(const Tiff *first, size_t pages) {
    const char *description = "";
    uint16_t compression = 0;
    TIFFGetField(first->file, TIFFTAG_IMAGEDESCRIPTION, &description);
    TIFFGetFieldDefaulted(first->file, TIFFTAG_COMPRESSION, &compression);
    const StackLayout layout =
        stack_layout_in(description, first->width, first->height, first->samples);

    // Planes can share a directory only if they are uncompressed. Any other file with too few
    // pages was cut out of a larger stack, and its description no longer applies.
    const bool share_directory = layout.may_share_directory && layout.images > 1 && pages == 1 &&
                                 compression == COMPRESSION_NONE && !TIFFIsTiled(first->file);
    if (!share_directory && layout.images > pages)
        return (Planes){.count = pages};
    require(layout.axes <= 1, first,
            "it is a hyperstack, with more than one of channels, slices and frames; save the "
            "slices of one channel at one time");
    require(!layout.is_composite, first,
            "its pages are the colour channels of one picture; save one channel, or convert it to "
            "RGB");
    return (Planes){.count = share_directory ? layout.images : pages,
                    .share_directory = share_directory};
}

static Tiff next_plane(Tiff tiff, Planes planes) {
    const size_t plane = tiff.picture.plane + 1;
    if (planes.share_directory) {
        tiff.offset += TIFFScanlineSize64(tiff.file) * tiff.height;
    } else {
        require(TIFFReadDirectory(tiff.file) && find_page(tiff.file), &tiff, complaint);
        tiff = current_page(tiff.file, tiff.path);
    }
    tiff.picture.plane = plane;
    return tiff;
}

void scan_tiff(const char *path, size_t most, bool may_be_stack, PixelSink sink) {
    TIFFSetErrorHandler(keep_complaint);
    TIFFSetWarningHandler(NULL); // microscopes add tags of their own
    TIFF *file = TIFFOpen(path, "rm");
    require(file != NULL, &(Tiff){.path = path}, complaint);
    const size_t pages = count_pages(file, path);
    Tiff tiff = current_page(file, path);
    const Planes planes = find_planes(&tiff, pages);
    require(planes.count == 1 || may_be_stack, &tiff,
            "it is a stack of pages, and this problem has two dimensions; save one page, or give "
            "[domain] a depth");
    Size size = shown_size(tiff.picture);
    size.nz = planes.count > 1 ? planes.count : 0;
    begin_picture(sink, path, size, most);
    for (size_t n = 0; n < planes.count; n++) {
        if (n > 0)
            tiff = next_plane(tiff, planes);
        const Size shown = shown_size(tiff.picture);
        require(shown.nx == size.nx && shown.ny == size.ny, &tiff, "its pages differ in size");
        scan_page(tiff, most, sink);
    }
    TIFFClose(file);
}
