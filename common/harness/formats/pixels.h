// Reading a picture a pixel at a time, so that a large one need never be held whole.
#pragma once

#include "common/harness/fields/field.h"

typedef enum {
    AS_BRIGHTNESS, // from 0 to 1, with white behind anything that is transparent
    AS_LABELS,     // the number that is stored: a grey value, or an index into the palette
} PixelMeaning;

// Is told the picture's size, and then each pixel once, in any order. Row 0 is at the bottom.
typedef struct {
    PixelMeaning meaning;
    void (*begin)(void *context, Size size);
    void (*take)(void *context, size_t j, size_t i, double value);
    void *context;
} PixelSink;

// The picture comes as a viewer shows it, turned or mirrored if its file asks for that. A file that
// cannot be read, or has over `most` pixels, ends the program.
void scan_png(const char *path, size_t most, PixelSink sink);
Field read_png(const char *path, size_t most); // every pixel's brightness

// The rest is for the scanners' own use.

// A picture as its file stores it. TIFF and Exif number the ways to show it from 1, which is as it
// is stored, to 8. Viewers take any other number for 1.
typedef struct {
    size_t width, height;
    unsigned orientation;
    size_t plane; // its place in a stack
} StoredPicture;

Size shown_size(StoredPicture picture);

// Hands the sink the pixel in a stored row and column, which count from the first in the file.
void give_pixel(PixelSink sink, const StoredPicture *picture, size_t row, size_t column,
                double value);

void begin_picture(PixelSink sink, const char *path, Size size, size_t most);

// By ITU-R BT.601, from the values as they are stored.
static inline double luma_of(double red, double green, double blue) {
    return (299 * red + 587 * green + 114 * blue) / 1000;
}
