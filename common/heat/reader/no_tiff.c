// Takes the place of tiff.c where pkg-config does not find libtiff.
#include "common/harness/base/fail.h"
#include "common/heat/reader/tiff.h"

void scan_tiff(const char *path, size_t most, bool may_be_stack, PixelSink sink) {
    (void)most, (void)may_be_stack, (void)sink;
    fail(EXIT_USAGE,
         "reading %s needs libtiff, which this build lacks; install libtiff-dev and run make "
         "again, or save the picture as a PNG",
         path);
}
