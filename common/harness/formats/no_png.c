// Takes the place of png.c and read_png.c where pkg-config does not find libpng.
#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/picture.h"

const bool png_available = false;

// Never reached: output_try() refuses a picture first.
void encode_png(FILE *file, Picture picture) {
    (void)file, (void)picture;
    abort();
}

void scan_png(const char *path, size_t most, PixelSink sink) {
    (void)most, (void)sink;
    fail(EXIT_USAGE,
         "reading %s needs libpng, which this build lacks; install libpng-dev and pkg-config, and "
         "run make again",
         path);
}
