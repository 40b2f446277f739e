// TIFF itself has only a list of pages. ImageJ, OME-TIFF and Python's tifffile say what they stand
// for in the first page's description.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t images;            // 1 if the description does not say
    int axes;                 // along how many they are arranged, such as channels, slices and time
    bool is_composite;        // they are channels that a viewer shows in colours
    bool may_share_directory; // this writer may give a directory to the first image alone
} StackLayout;

// For a file whose pages have this size, and so many samples in each pixel.
StackLayout stack_layout_in(const char *description, size_t width, size_t height, size_t samples);
