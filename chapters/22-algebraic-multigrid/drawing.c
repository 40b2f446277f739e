#include "drawing.h"

#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/picture.h"
#include "common/harness/formats/safe_file.h"
#include "common/harness/problems/materials.h"
#include "common/harness/run/output.h"

enum { LONGEST_SIDE = 256, PANELS = 3, PIXELS_A_CELL = 10, GAP = 20 };
static const Rgb POOR = {250, 248, 244}, GOOD = {240, 160, 70}, LINE = {34, 32, 42},
                 HOLE = {185, 179, 168}, PAPER = {255, 255, 255};

void drawing_try(const char *path, Size size) {
    if (!has_extension(path, ".png"))
        fail(EXIT_USAGE, "with --levels, --output draws the aggregates, and must be a .png");
    if (size.nz || size.nx > LONGEST_SIDE || size.ny > LONGEST_SIDE)
        fail(EXIT_USAGE, "aggregates are drawn for a plate of up to %d cells each way",
             LONGEST_SIDE);
    output_try(path, &materials, size, NULL);
}

static unsigned char between(unsigned char from, unsigned char to, double share) {
    return (unsigned char)(from + share * (to - from));
}

static Rgb colour_of(double k, Range logarithms) {
    const double share = logarithms.high > logarithms.low ? range_share(logarithms, log(k)) : 0;
    return k == 0
               ? HOLE
               : (Rgb){between(POOR.red, GOOD.red, share), between(POOR.green, GOOD.green, share),
                       between(POOR.blue, GOOD.blue, share)};
}

// The cell under a pixel of a panel. Pixels run from the top down, and rows from the bottom up.
static size_t cell_under(Field k, size_t y, size_t x) {
    return (k.ny - 1 - y / PIXELS_A_CELL) * k.nx + x / PIXELS_A_CELL;
}

static void draw_panel(Picture picture, size_t left, Field k, const int *numbers) {
    Range logarithms = EMPTY_RANGE;
    for (size_t at = 0; at < field_count(k); at++)
        if (k.values[at] > 0)
            logarithms = range_with(logarithms, log(k.values[at]));
    const size_t width = k.nx * PIXELS_A_CELL;
    for (size_t y = 0; y < picture.height; y++)
        for (size_t x = 0; x < width; x++) {
            const size_t cell = cell_under(k, y, x);
            const bool is_line = x == 0 || y == 0 || x + 1 == width || y + 1 == picture.height ||
                                 numbers[cell] != numbers[cell_under(k, y, x + 1)] ||
                                 numbers[cell] != numbers[cell_under(k, y + 1, x)];
            picture.pixels[y * picture.width + left + x] =
                is_line ? LINE : colour_of(k.values[cell], logarithms);
        }
}

bool draw_aggregates(const char *path, const Sample *sample, const Problem *problem) {
    const Field k = conductivity_of(problem);
    const int panels = sample->report.levels > PANELS ? PANELS : sample->report.levels - 1;
    const size_t step = k.nx * PIXELS_A_CELL + GAP;
    Picture picture = {.width = (size_t)panels * step - GAP, .height = k.ny * PIXELS_A_CELL};
    picture.pixels = allocate(picture.width * picture.height, sizeof(Rgb));
    for (size_t at = 0; at < picture.width * picture.height; at++)
        picture.pixels[at] = PAPER;
    int *numbers = allocate(field_count(k), sizeof *numbers);
    for (int panel = 0; panel < panels; panel++) {
        require_answer(sample->solver, relax_aggregates(sample->solver, panel + 1, numbers));
        draw_panel(picture, (size_t)panel * step, k, numbers);
    }
    FILE *file = safe_file_open(path);
    if (file)
        encode_png(file, picture);
    free(numbers), free(picture.pixels);
    return file && safe_file_commit(file);
}
