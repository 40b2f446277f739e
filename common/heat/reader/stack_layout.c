#include "common/heat/reader/stack_layout.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Counts are multiplied as doubles, so that those of a damaged file cannot overflow.
static size_t as_count(double count) {
    return (size_t)fmin(fmax(count, 1), UINT32_MAX);
}

static double count_after(const char *description, const char *key) {
    const char *found = strstr(description, key);
    return found ? strtod(found + strlen(key), NULL) : 1;
}

// Lines such as slices=8. tifffile calls a plain stack's slices channels, but leaves them grey.
static StackLayout imagej_layout(const char *description) {
    const double channels = count_after(description, "\nchannels=");
    const double slices = count_after(description, "\nslices=");
    const double frames = count_after(description, "\nframes=");
    const bool in_colours =
        strstr(description, "\nmode=composite") || strstr(description, "\nmode=color");
    return (StackLayout){.images = as_count(count_after(description, "\nimages=")),
                         .axes = (channels > 1) + (slices > 1) + (frames > 1),
                         .is_composite = channels > 1 && in_colours,
                         .may_share_directory = true};
}

// XML, with attributes such as SizeZ="8". Each sample of a pixel counts as a channel.
static StackLayout ome_layout(const char *description, size_t samples) {
    const double channels = count_after(description, " SizeC=\"") / (double)samples;
    const double slices = count_after(description, " SizeZ=\"");
    const double frames = count_after(description, " SizeT=\"");
    return (StackLayout){.images = as_count(channels * slices * frames),
                         .axes = (channels > 1) + (slices > 1) + (frames > 1)};
}

// JSON, as in {"shape": [8, 64, 64]}. The shape includes the axes of a page.
static StackLayout tifffile_layout(const char *description, const char *shape, size_t width,
                                   size_t height, size_t samples) {
    double values = 1;
    int axes = 0;
    for (char *at = strchr(shape, '['); *at == '[' || *at == ',';) {
        const double length = strtod(at + 1, &at);
        values *= length;
        axes += length > 1;
    }
    return (StackLayout){.images =
                             as_count(values / (double)width / (double)height / (double)samples),
                         .axes = axes - (width > 1) - (height > 1) - (samples > 1),
                         .may_share_directory = strstr(description, "\"truncated\": true") != NULL};
}

StackLayout stack_layout_in(const char *description, size_t width, size_t height, size_t samples) {
    if (strncmp(description, "ImageJ=", 7) == 0)
        return imagej_layout(description);
    if (strstr(description, "<OME"))
        return ome_layout(description, samples);
    const char *shape = strstr(description, "\"shape\": [");
    if (*description == '{' && shape)
        return tifffile_layout(description, shape, width, height, samples);
    return (StackLayout){.images = 1};
}
