#include "common/harness/formats/palette.h"

#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"

Range range_of(Field field) {
    Range *rows = allocate(field.ny, sizeof *rows), range = EMPTY_RANGE;
    ON_ALL_CORES(field_count(field))
    for (size_t j = 0; j < field.ny; j++) {
        Range row = EMPTY_RANGE;
        for (size_t i = 0; i < field.nx; i++)
            row = range_with(row, AT(field, j, i));
        rows[j] = row;
    }
    for (size_t j = 0; j < field.ny; j++)
        range = (Range){fmin(range.low, rows[j].low), fmax(range.high, rows[j].high)};
    free(rows);
    return range;
}

double range_share(Range range, double value) {
    const double share = (value - range.low) / (range.high - range.low);
    return share > 0 ? fmin(share, 1) : 0;
}

static unsigned char blend(unsigned char from, unsigned char to, double weight) {
    return (unsigned char)lround(from + weight * (to - from));
}

// Brightness rises all the way, so the order survives in grey and for colour-blind readers.
Rgb palette(double share) {
    static const Rgb stops[] = {{10, 12, 50},  {70, 25, 125},  {160, 45, 115},
                                {225, 90, 60}, {250, 170, 45}, {255, 245, 185}};
    const size_t last = COUNT_OF(stops) - 1;
    const double position = share * (double)last;
    const size_t stop = share < 1 ? (size_t)position : last - 1;
    const Rgb from = stops[stop], to = stops[stop + 1];
    const double weight = position - (double)stop;
    return (Rgb){blend(from.red, to.red, weight), blend(from.green, to.green, weight),
                 blend(from.blue, to.blue, weight)};
}
