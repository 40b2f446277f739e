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

// A file that cannot be read, or has over `most` pixels, ends the program.
void scan_png(const char *path, size_t most, PixelSink sink);
Field read_png(const char *path, size_t most); // every pixel's brightness

// For the scanners' own use.
void begin_picture(PixelSink sink, const char *path, Size size, size_t most);

// By ITU-R BT.601, from the values as they are stored.
static inline double luma_of(double red, double green, double blue) {
    return (299 * red + 587 * green + 114 * blue) / 1000;
}
