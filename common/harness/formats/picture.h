// A solution as pixels, with y upward.
#pragma once

#include "common/harness/formats/palette.h"
#include "common/harness/formats/sheet.h"

typedef struct {
    size_t width, height;
    Rgb *pixels; // from the top row down. The caller frees them
} Picture;

Picture picture_of(const Scene *scene, Size size);
void encode_png(FILE *file, Picture picture); // png.c
