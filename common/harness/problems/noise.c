#include "common/harness/problems/noise.h"

#include <math.h>
#include <stdbool.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/random.h"

enum { REACH = 10, TAPS = 2 * REACH + 1 };

// Where a tap falls along an axis that wraps round.
static size_t wrapped(size_t index, int tap, size_t length) {
    return (index + (size_t)tap + REACH * (length - 1)) % length;
}

static void blur_rows(Field to, Field from, const double *weights) {
    ON_ALL_CORES(field_count(to))
    for (size_t row = 0; row < to.ny; row++)
        for (size_t i = 0; i < to.nx; i++) {
            const bool is_inside = i >= REACH && i + REACH < to.nx;
            double sum = 0;
            for (int tap = 0; tap < TAPS; tap++)
                sum += weights[tap] *
                       AT(from, row, is_inside ? i + (size_t)tap - REACH : wrapped(i, tap, to.nx));
            AT(to, row, i) = (real)sum;
        }
}

// Along an axis of `length` cells that lie `stride` rows apart.
static void blur_across(Field to, Field from, const double *weights, size_t length, size_t stride) {
    ON_ALL_CORES(field_count(to))
    for (size_t row = 0; row < to.ny; row++) {
        const size_t index = row / stride % length, first = row - index * stride;
        for (int tap = 0; tap < TAPS; tap++) {
            const real *other = &AT(from, first + wrapped(index, tap, length) * stride, 0);
            for (size_t i = 0; i < to.nx; i++)
                AT(to, row, i) = (real)((tap ? AT(to, row, i) : 0) + weights[tap] * other[i]);
        }
    }
}

Field blurred_noise(Size size, uint64_t seed, double width) {
    double weights[TAPS], squares = 0;
    for (int tap = 0; tap < TAPS; tap++) {
        weights[tap] = exp(-pow((tap - REACH) / width, 2) / 2);
        squares += weights[tap] * weights[tap];
    }
    for (int tap = 0; tap < TAPS; tap++)
        weights[tap] /= sqrt(squares);

    Field field = field_of_size(size), spare = field_of_size(size);
    ON_ALL_CORES(field_count(field))
    for (size_t row = 0; row < field.ny; row++)
        for (size_t i = 0; i < field.nx; i++)
            AT(field, row, i) = (real)(sqrt(12) * (random_at(seed, row, i) - 0.5));
    blur_rows(spare, field, weights);
    blur_across(field, spare, weights, size.ny, 1);
    if (size.nz) {
        blur_across(spare, field, weights, size.nz, size.ny);
        field_swap(&field, &spare);
    }
    field_free(&spare);
    return field;
}
